import { TerritoryBoard } from "../boards/territory.js";
import { bestSet, cardChip, playableSets } from "../boards/territory/cards.js";
import { conquest, offered } from "../boards/territory/conquest.js";
import { redraw } from "../boards/territory/redraw.js";
import { h, segments, svg, useStyle } from "../lib/dom.js";
import { handPanel } from "./risiko/cards.js";
import { boardEditor, mapEditor } from "./risiko/composer.js";
import { centres, describe, quadrantLabels, scenery } from "./risiko/marks.js";
import { goalsLine, progress } from "./risiko/standing.js";
import { t } from "./risiko/words.js";

await useStyle(new URL("./risiko/risiko.css", import.meta.url));

export const editors = { board: boardEditor, map: mapEditor };

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const board = new TerritoryBoard(table, table.content, {
    unit: 1,
    describe: (id) => describe(table, id),
    pieces: (n) => t("tanks", { n }),
  });
  const { placing, hooks } = conquest(table, board);
  const [labels, factories] = [svg("g"), svg("g")];
  const [goals, hand] = [h("div"), h("div")];
  board.over.append(scenery(board, table.state.view), labels, factories);
  let building = false;
  const can = (/** @type {string} */ type) => offered(table, type).length > 0;

  function buildSwitch() {
    /** @type {[boolean, string][]} */
    const ways = [
      [false, t("click.place")],
      [true, t("click.build")],
    ];
    return segments(t("click"), ways, building, (on) => {
      building = on;
      table.refresh();
    });
  }

  return {
    ...hooks,
    panel: h("section", { class: "panel" }, goals, hand),
    update({ view, seat }, fresh) {
      building = can("build") && !can("reinforce");
      board.paint(view.owners, view.armies);
      const held = view.players.map((/** @type {any} */ player) => player.quadrants);
      redraw(labels, held, () => quadrantLabels(table.content, held));
      redraw(factories, view.centres, () => centres(board, view.centres));
      board.animate(fresh);
      redraw(goals, view.centres_left, () => goalsLine(view));
      redraw(hand, [seat, view.hand, view.deck, view.discards, can("play-set")], () => handPanel(table));
    },
    playerLine: (seat) => progress(table, seat),
    part: ({ kind, value, text }) => (kind === "card" ? cardChip(value.split("+")[0], text) : null),
    hides: ({ action }) => action.type === "play-set" || action.type === (building ? "reinforce" : "build"),
    instant: (choice) => (choice.action.type === "build" ? choice.action : placing.instant(choice)),
    // A gathering move has its target already, so a click on a source is enough.
    completes: () => table.state.view.stage === "gather",
    tools: () => [
      can("build") && can("reinforce") && buildSwitch(),
      building ? h("span", { class: "field" }, t("build")) : placing.control(),
      bestSet(table, playableSets(table, "tanks")),
    ],
  };
}
