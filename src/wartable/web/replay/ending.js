import { dialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { exportButton } from "../table/menu.js";
import { playerList } from "../table/players.js";
import { rematchButton } from "./again.js";
import { Charts } from "./charts.js";
import { t } from "./words.js";

/** @param {import("../table/table.js").Shell} shell */
export function showEnding(shell) {
  const { players, view, prompt, host } = shell.live;
  const winners = view.result?.winners ?? [];
  const names = listed(winners.map((seat) => players[seat].name));
  const title = winners.length ? t("ending.won", { names }) : t("ending.nobody");
  /** @type {Charts} */
  const charts = new Charts(shell, (events) => charts.point(events));
  const replay = () => {
    box.close();
    shell.replay.start(0);
  };
  const box = dialog(
    title,
    [
      h(
        "p",
        {},
        shell.words(prompt.parts),
        " ",
        view.round > 0 &&
          t("ending.length", { round: shell.word("word.round").toLowerCase(), n: view.round }),
      ),
      charts.element,
      playerList(shell.live, shell.screen),
      h(
        "footer",
        {},
        button(t("ending.board"), () => box.close(), { autofocus: true }),
        button(t("ending.replay"), replay),
        exportButton(shell),
        h("a", { class: "button", href: "/" }, t("ending.home")),
        host && rematchButton(shell),
      ),
    ],
    "ending",
  );
  charts.load();
}
