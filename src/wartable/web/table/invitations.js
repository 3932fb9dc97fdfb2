// The host's dialog: who sits where, and the links to the seats.

import { askedFor, confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, dropdown, fill, h } from "../lib/dom.js";
import { givenKeys, holdKey, keepGivenKeys } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { linkBase, share } from "./share.js";

/** Who can play a seat. @param {GameInfo} game @returns {[string, string][]} */
export function sitters(game) {
  return [
    ["", "Person here"],
    ["link", "Friend, by link"],
    ...game.bots.map((bot) => /** @type {[string, string]} */ ([bot, `Bot: ${bot}`])),
  ];
}

/** @param {string} text */
const flag = (text) => h("code", { style: { "white-space": "nowrap" } }, text);

/** @param {string} name */
function takesOver(name) {
  return confirmed(
    `Play the seat of ${name} here?`,
    "Their link stops working, you see the seat's secrets, and the chat tells everyone so.",
    "Take the seat",
  );
}

export class Invitations {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.rows = h("div", { class: "invitations" });
    const { hostname } = new URL(linkBase(shell));
    const alone = ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
    const box = dialog(
      "Seats and links",
      [
        h(
          "p",
          { class: "muted" },
          "Send each friend their own link. Whoever has it plays that seat, on any device, with no account.",
        ),
        alone &&
          h(
            "p",
            { class: "failure" },
            "These links work on this computer only. For others to join, start wartable with ",
            flag("--host 0.0.0.0"),
            " or ",
            flag("--public-url"),
            ".",
          ),
        this.rows,
        h(
          "footer",
          {},
          button("Close", () => box.close(), { class: "primary" }),
        ),
      ],
      "wide",
    );
    this.draw();
  }

  draw() {
    const { live: state } = this.shell;
    const pause = () => this.shell.request("pause-clock", { paused: true }).then(() => this.draw());
    fill(
      this.rows,
      state.clock?.paused === false &&
        !state.view.result &&
        h("p", { class: "row" }, "The clock is running.", button("Pause it until all are here", pause)),
      state.players.map((player, seat) =>
        h(
          "section",
          {},
          h("div", { class: "row" }, seatName(seat, player.name), this.sitter(player, seat)),
          player.invited && this.link(seat, player.name),
        ),
      ),
      h("section", {}, h("b", {}, "Spectators"), this.link(null, "spectators")),
    );
  }

  /** @param {Player} player @param {number} seat */
  sitter(player, seat) {
    return dropdown(
      `Who plays ${player.name}`,
      sitters(this.shell.game),
      player.bot ?? (player.invited ? "link" : ""),
      async (who) => {
        if (who === "" && player.invited && !(await takesOver(player.name))) return this.draw();
        if (who === "link" && !this.shell.state.links.includes(seat)) return this.invite(seat);
        if (who === "") await this.shell.request("seat-here", { seat });
        else await this.shell.request("hand-over", { seat, bot: who === "link" ? null : who });
        this.draw();
      },
    );
  }

  /** @param {number | null} seat @param {string} name */
  link(seat, name) {
    const renew = async () => {
      const heir =
        seat === null
          ? undefined
          : await askedFor(
              "A new link for this seat",
              "Any earlier link stops working. Who plays the seat from now on?",
              name,
            );
      if (heir !== null) this.invite(seat, heir);
    };
    if (!this.shell.state.links.includes(seat))
      return h("div", {}, button("Make a link", renew, { "aria-label": `Make a link for ${name}` }));
    const key = givenKeys(this.shell.id)[String(seat)];
    const revoke = () => this.shell.request("revoke", { seat }).then(() => this.draw());
    const more = [
      button("New link", renew, { class: "quiet" }),
      button("Revoke", revoke, { class: "quiet" }),
    ];
    return key
      ? share(this.shell, key, name, more)
      : h("div", { class: "row" }, h("small", {}, "The link was made in another browser."), more);
  }

  /** @param {number | null} seat @param {string} [name] */
  async invite(seat, name) {
    const { id, link } = this.shell;
    const { value, refusal } = await link.ask("invite", { seat, name });
    if (refusal) return showFailure(refusal.parts.join(""));
    holdKey(id, value.host_key);
    keepGivenKeys(id, { [String(seat)]: value.key });
    this.draw();
  }
}
