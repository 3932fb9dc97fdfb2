// The strip above the board: the game's name, the round, and the table's own controls.

import { brand } from "../home/masthead.js";
import { button, fill, h } from "../lib/dom.js";
import { preferencesButton } from "../lib/preferences.js";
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
    this.seats = button(t("seats"), () => new Invitations(shell), { class: "roomy" });
    this.element = h(
      "header",
      { class: "top" },
      brand(),
      h("h1", {}, shell.game.title),
      this.round,
      this.pace.element,
      h("a", { class: "button", href: `/rules/${shell.game.id}` }, t("rules")),
      this.seats,
      button(t("menu"), () => openMenu(shell)),
      h("span", { class: "roomy" }, preferencesButton()),
    );
  }

  draw() {
    const { state, about, replay } = this.shell;
    const { host, seats, players, view, bots_to_act: bots } = state;
    const aside = replay.shown
      ? "replay"
      : about.view_only
        ? "view-only"
        : !host && !seats.length && "watching";
    fill(
      this.round,
      view.round ? `${this.shell.word("word.round")} ${view.round}` : t("round.set-up"),
      aside && ` (${t(`round.${aside}`)})`,
    );
    this.pace.element.hidden = !this.shell.steers() || !(bots.length || players.some((player) => player.bot));
    this.seats.hidden = !host || about.view_only;
  }
}
