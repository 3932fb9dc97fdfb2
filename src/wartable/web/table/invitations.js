// The host's dialog: who sits where, and the links to the seats.

import { askedFor, closeButton, confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, dropdown, fill, h } from "../lib/dom.js";
import { givenKeys, holdKey, keepGivenKeys } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { text } from "./parts.js";
import { botName } from "./players.js";
import { linkBase, share } from "./share.js";
import { t } from "./words.js";

/** Who can play a seat. @param {GameInfo} game @returns {[string, string][]} */
export function sitters(game) {
  return [
    ["", t("sitter.here")],
    ["link", t("sitter.link")],
    ...game.bots.map(
      (bot) => /** @type {[string, string]} */ ([bot, t("sitter.bot", { level: botName(bot) })]),
    ),
  ];
}

/** @param {string} name */
const flag = (name) => h("code", { style: { "white-space": "nowrap" } }, name);

/** @param {string} name */
function takesOver(name) {
  return confirmed(t("seats.take.title", { name }), t("seats.take.detail"), t("seats.take"));
}

export class Invitations {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.rows = h("div", { class: "invitations" });
    const { hostname } = new URL(linkBase(shell));
    const alone = ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
    dialog(
      t("seats.title"),
      [
        h("p", { class: "muted" }, t("seats.meaning")),
        alone &&
          h(
            "p",
            { class: "failure" },
            t.parts("seats.local", { host: flag("--host 0.0.0.0"), url: flag("--public-url") }),
          ),
        this.rows,
        h("footer", {}, closeButton()),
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
        h("p", { class: "row" }, t("seats.running"), button(t("seats.pause"), pause)),
      state.players.map((player, seat) =>
        h(
          "section",
          {},
          h("div", { class: "row" }, seatName(seat, player.name), this.sitter(player, seat)),
          player.invited && this.link(seat, player.name),
        ),
      ),
      h("section", {}, h("b", {}, t("seats.spectators")), this.link(null, t("seats.for-spectators"))),
    );
  }

  /** @param {Player} player @param {number} seat */
  sitter(player, seat) {
    return dropdown(
      t("seats.who", { name: player.name }),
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
        seat === null ? undefined : await askedFor(t("seats.renew.title"), t("seats.renew.who"), name);
      if (heir !== null) this.invite(seat, heir);
    };
    if (!this.shell.state.links.includes(seat))
      return h("div", {}, button(t("seats.make"), renew, { "aria-label": t("seats.make-for", { name }) }));
    const key = givenKeys(this.shell.id)[String(seat)];
    const revoke = () => this.shell.request("revoke", { seat }).then(() => this.draw());
    const more = [
      button(t("seats.renew"), renew, { class: "quiet" }),
      button(t("seats.revoke"), revoke, { class: "quiet" }),
    ];
    return key
      ? share(this.shell, key, name, more)
      : h("div", { class: "row" }, h("small", {}, t("seats.elsewhere")), more);
  }

  /** @param {number | null} seat @param {string} [name] */
  async invite(seat, name) {
    const { id, link } = this.shell;
    const { value, refusal } = await link.ask("invite", { seat, name });
    if (refusal) return showFailure(text(refusal.parts));
    holdKey(id, value.host_key);
    keepGivenKeys(id, { [String(seat)]: value.key });
    this.draw();
  }
}
