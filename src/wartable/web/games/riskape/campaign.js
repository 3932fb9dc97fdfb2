// The campaign on the map: armies, leaders and glyphs, attacks, and how the players stand.

import { TerritoryBoard } from "../../boards/territory.js";
import { attackDetails, attackWays } from "../../boards/territory-actions.js";
import { conquest, offered } from "../../boards/territory/conquest.js";
import { redraw } from "../../boards/territory/redraw.js";
import { button, fill, h } from "../../lib/dom.js";
import { contents, describe, pieces } from "./pieces.js";
import { scenery } from "./scenery.js";
import { goal, holdings, playerLine } from "./standing.js";
import { inline, sigil } from "./symbols.js";
import { t } from "./words.js";

const UNIT = 1.02;
const NEWS_SHOWN_FOR = 7000;
const NEWS = /^event\.(battle-|found-|leader-(lost|captured)|turned-neutral)/;
const AT_ONCE = ["retreat", "withdraw", "enthrone"];

/** @param {Table} table @returns {GameScreen} */
export function mountCampaign(table) {
  const { content } = table;
  // While a hex battle is fought the map is only looked at: a click would name one of the battle's places.
  const clicks = Object.create(table);
  clicks.click = (/** @type {number} */ id) => table.state.view.guest || table.click(id);
  const board = new TerritoryBoard(clicks, content, {
    unit: UNIT,
    describe: (id) => describe(table, id),
    pieces: (n) => t("tokens", { n }),
  });
  const { placing, hooks } = conquest(table, board);
  const stands = board.counters.map((_, id) => board.at(id, { class: "rs-pieces", "aria-hidden": "true" }));
  const [news, panel] = [
    h("div", { class: "rs-news", "aria-hidden": "true" }),
    h("section", { class: "panel" }),
  ];
  let newsTimer = 0;
  fill(board.over, scenery(content), stands);
  board.element.append(news);

  /** @param {GameEvent[]} events */
  function announce(events) {
    const lines = events.filter(({ key }) => NEWS.test(key)).slice(-3);
    if (!lines.length) return;
    fill(
      news,
      lines.map(({ parts }) => h("p", {}, table.words(parts))),
    );
    clearTimeout(newsTimer);
    newsTimer = setTimeout(() => fill(news), NEWS_SHOWN_FOR);
  }

  /** @param {GameEvent[]} events */
  function animateSymbols(events) {
    const matched = events.findLast(({ key }) => key === "event.symbols-matched");
    if (!matched) return;
    const { source, target, lost, killed } = matched.values;
    board.flash(board.arrow(source, target, "hostile"));
    if (lost) board.float(source, `−${lost}`, "loss");
    if (killed) board.float(target, `−${killed}`, "loss");
  }

  return {
    ...hooks,
    panel,
    update({ view }, fresh) {
      board.paint(view.owners, view.armies);
      stands.forEach((stand, id) => {
        const here = contents(view, id);
        redraw(stand, here, () => pieces(content.generals, id, here));
      });
      board.animate(fresh);
      animateSymbols(fresh);
      announce(fresh);
      const { round, battles, leaders, treasures, wellsprings, dead } = view;
      redraw(panel, [round, battles, leaders, treasures, wellsprings, dead], () => [
        goal(table),
        holdings(table),
      ]);
    },
    playerLine: (seat) => playerLine(table, seat),
    hides: ({ action }) => action.type === "declare",
    instant: (choice) => (AT_ONCE.includes(choice.action.type) ? choice.action : placing.instant(choice)),
    tools() {
      const { choices, view } = table.state;
      if (view.stage === "place-tokens") return placing.control();
      if (view.stage !== "pick-general" && view.stage !== "recall") return null;
      return choices
        .filter(({ places }) => places.length)
        .map(({ action, label }) => {
          const general = content.generals[action.territory];
          const text = general ? [inline(sigil(general)), general] : table.words(label);
          const tip = general && t("general.tip", { general });
          return button(text, () => table.act(action), { "data-action": action.type, tip });
        });
    },
    details: (choice) => (choice.action.type === "attack" ? attack(table, choice) : null),
  };
}

/** A siege has no dice to choose. Any other attack has odds, and may be declared a hex battle.
 * @param {Table} table @param {Choice} choice */
function attack(table, choice) {
  const { view } = table.state;
  const { source, target } = choice.action;
  const offer = (/** @type {Action} */ action, /** @type {Child} */ label, /** @type {boolean} */ only) =>
    h(
      "div",
      { class: "way" },
      button(label, () => table.act(action), { class: only && "primary", "data-action": "hex-battle" }),
      h(
        "small",
        { tip: t("points.tip") },
        t("points", { own: view.points[source], other: view.points[target] }),
      ),
    );
  if (view.sieges.some((/** @type {number[]} */ ends) => ends[0] === source && ends[1] === target))
    return attackWays(t("siege"), offer(choice.action, table.words(choice.label), true));
  const declared = offered(table, "declare").find(
    ({ action }) => action.source === source && action.target === target,
  );
  return attackDetails(table, choice, declared && offer(declared.action, table.words(declared.label), false));
}
