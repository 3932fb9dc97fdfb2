import { startTable } from "../lib/api.js";
import { dialog, showFailure } from "../lib/dialog.js";
import { button, counted, h } from "../lib/dom.js";
import { exportButton } from "../table/menu.js";
import { playerList } from "../table/players.js";

/** @param {import("../table/table.js").Shell} shell */
export function showEnding(shell) {
  const { players, view, prompt, clock, hints } = shell.live;
  const winners = view.result?.winners ?? [];
  const names = winners.map((seat) => players[seat].name).join(" and ");
  const title = winners.length ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "Nobody wins";
  const again = () =>
    startTable(shell.game.id, players, shell.options, { clock: clock?.rules, hints }).catch(showFailure);
  const box = dialog(
    title,
    [
      h(
        "p",
        {},
        shell.words(prompt.parts),
        ` The game took ${counted(view.round, shell.word("word.round").toLowerCase())}.`,
      ),
      playerList(shell.live, shell.screen),
      h(
        "footer",
        {},
        button("See the board", () => box.close()),
        button("Replay", () => {
          box.close();
          shell.replay.start(0);
        }),
        exportButton(shell),
        h("a", { class: "button", href: "/" }, "Home"),
        shell.live.host && button("Play again", again, { class: "primary" }),
      ),
    ],
    "ending",
  );
}
