// The end screen: who has won and why, the course of the game, and what to do next.

import { closeButton, dialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { exportButton } from "../table/menu.js";
import { playerList } from "../table/players.js";
import { rematchButton } from "./again.js";
import { Charts } from "./charts.js";
import { t } from "./words.js";

export class Ending {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.over = false;
    /** @type {string | null} */
    this.rematch = null;
    this.again = h("span", { class: "again", role: "status" });
    this.button = button(t("ending"), () => this.show());
  }

  /** @param {TableState} state */
  follow({ view, rematch }) {
    const over = view.result !== null;
    if (over && !this.over) this.show();
    else if (rematch !== this.rematch) fill(this.again, rematchButton(this.shell));
    [this.over, this.rematch] = [over, rematch];
    this.button.hidden = !over;
  }

  show() {
    const { shell } = this;
    const { players, view } = shell.live;
    if (!view.result) return;
    const { winners, reason } = view.result;
    const names = listed(winners.map((seat) => players[seat].name));
    const how = {
      round: shell.word("word.round").toLowerCase(),
      n: view.round,
      why: shell.word(`reason.${reason}`),
    };
    /** @type {Charts} */
    const charts = new Charts(shell, (events) => charts.point(events));
    const replay = () => {
      box.close();
      shell.replay.start(0);
    };
    fill(this.again, rematchButton(shell));
    const box = dialog(
      winners.length ? t("ending.won", { names }) : t("ending.nobody"),
      [
        h("p", {}, view.round ? t("ending.how", how) : t("ending.early", how)),
        shell.coach.farewell(),
        charts.element,
        playerList(shell.live, shell.screen),
        h(
          "footer",
          {},
          closeButton(t("ending.board"), { autofocus: true }),
          button(t("ending.replay"), replay),
          exportButton(shell),
          h("a", { class: "button", href: "/" }, t("ending.home")),
          this.again,
        ),
      ],
      "ending",
    );
    charts.load();
  }
}
