// The strip above the board: the game's name, the round, and the table's own controls.

import { brand } from "../home/masthead.js";
import { button, fill, h } from "../lib/dom.js";
import { preferencesButton } from "../lib/preferences.js";
import { seatName } from "../lib/seats.js";
import { Invitations } from "./invitations.js";
import { openMenu } from "./menu.js";
import { Pace } from "./pace.js";
import { t } from "./words.js";

export class Top {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.pace = new Pace(() => shell.sendPace());
    this.round = h("span", { class: "round" });
    /** Whose view it is, for a narrow screen, where the list of players is out of sight. */
    this.own = h("span", { class: "own" });
    this.seats = button(t("seats"), () => new Invitations(shell), { class: "roomy" });
    this.element = h(
      "header",
      { class: "top" },
      brand(),
      h("h1", {}, shell.game.title),
      this.round,
      this.own,
      this.pace.element,
      h("a", { class: "button", href: `/rules/${shell.game.id}` }, t("rules")),
      this.seats,
      button(t("menu"), () => openMenu(shell)),
      h("span", { class: "roomy" }, preferencesButton()),
    );
  }

  draw() {
    const { host, seat, players, view, bots_to_act: bots } = this.shell.state;
    const manner = this.manner();
    fill(
      this.round,
      view.round ? `${this.shell.word("word.round")} ${view.round}` : t("round.set-up"),
      manner && ` (${manner})`,
    );
    const people = players.filter((player) => !player.bot);
    fill(this.own, seat !== null && people.length > 1 && seatName(seat, players[seat].name));
    const botsPlay = !view.result && (bots.length > 0 || players.some((player) => player.bot));
    this.pace.element.hidden = !botsPlay || !this.shell.steers();
    this.seats.hidden = !host || this.shell.about.view_only;
  }

  /** How the game is looked at, if not by one who plays it. */
  manner() {
    const { state, about, replay } = this.shell;
    if (replay.shown) return t("round.replay");
    if (about.view_only) return t("round.view-only");
    return !state.host && !state.seats.length && t("round.watching");
  }
}
