// The campaign on the map: armies, leaders and glyphs, attacks, and how the players stand.

import { TerritoryBoard } from "../../boards/territory.js";
import { attackDetails, Placing } from "../../boards/territory-actions.js";
import { button, counted, fill, h, svg } from "../../lib/dom.js";
import { seatStyle } from "../../lib/seats.js";
import { scenery } from "./scenery.js";
import { goal, holdings, playerLine } from "./standing.js";
import { inline, leader, sigil, treasure, wellspring } from "./symbols.js";

const UNIT = 1.02;
const NEWS_SHOWN_FOR = 7000;
const NEWS = /^event\.(battle-|found-|leader-(lost|captured)|turned-neutral)/;
/** The tower behind the sigil of a Starting Homeland. */
const KEEP = "M-100 29V-44h14v11h9v-11h14v11h9v-11h14V29z";
const AT_ONCE = ["retreat", "withdraw", "enthrone"];

/** @param {Table} table @returns {GameScreen} */
export function mountCampaign(table) {
  const { content } = table;
  const board = new TerritoryBoard(table, content, { unit: UNIT, describe: (id) => describe(table, id) });
  const [pieces, news, panel] = [svg("g"), h("div", { class: "rs-news" }), h("section", { class: "panel" })];
  const placing = new Placing();
  let newsTimer = 0;
  fill(board.over, scenery(content), pieces);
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
    board: board.element,
    panel,
    update({ view }, fresh) {
      board.paint(view.owners, view.armies);
      fill(
        pieces,
        board.counters.map((_, id) => board.at(id, { class: "rs-pieces" }, piecesIn(content, view, id))),
      );
      board.animate(fresh);
      animateSymbols(fresh);
      announce(fresh);
      fill(panel, goal(table), holdings(table));
    },
    select(picking) {
      const { battle } = table.state.view;
      const idle = battle && !picking.next.length;
      board.select(idle ? { ...picking, picked: [battle.source, battle.target] } : picking);
    },
    point: (place) => board.point(place),
    playerLine: (seat) => playerLine(table, seat),
    hides: ({ action }) => action.type === "declare",
    instant: (choice) => (AT_ONCE.includes(choice.action.type) ? choice.action : placing.instant(choice)),
    repeats: (action) => action.type === "attack",
    tools() {
      const { choices, view } = table.state;
      if (view.stage === "place-tokens") return placing.control();
      if (view.stage !== "pick-general" && view.stage !== "recall") return null;
      return choices
        .filter(({ places }) => places.length)
        .map(({ action, label }) => {
          const general = content.generals[action.territory];
          const text = general ? [inline(sigil(general)), general] : table.words(label);
          return button(text, () => table.act(action), { "data-action": action.type });
        });
    },
    details: (choice) => (choice.action.type === "attack" ? attack(table, choice) : null),
  };
}

/** @param {any[]} pieces @param {number} id */
const within = (pieces, id) => pieces.filter((piece) => piece.territory === id);

/** The seat whose Starting Homeland the territory is, or -1. @param {any} view @param {number} id */
const founder = (view, id) => view.players.findIndex((/** @type {any} */ { homes }) => homes.includes(id));

/** The sigil of a Homeland or a wellspring stands left of the counter, and what can move stands right.
 * @param {any} content @param {any} view @param {number} id */
function piecesIn(content, view, id) {
  const put = (/** @type {Child} */ mark, /** @type {number} */ x, /** @type {number} */ y, size = 1.6) =>
    svg("g", { transform: `translate(${x} ${y}) scale(${size}) translate(-12 -12)` }, mark);
  const [general, leaders, treasures] = [
    content.generals[id],
    within(view.leaders, id),
    within(view.treasures, id),
  ];
  const added = view.strengths[id] - view.armies[id];
  return [
    founder(view, id) >= 0 && svg("path", { class: "rs-keep", d: KEEP, style: seatStyle(founder(view, id)) }),
    general && put(sigil(general), -70, 0, 1.6),
    within(view.wellsprings, id).map(() => put(wellspring(), -58, -2)),
    leaders.map(({ home }, at) =>
      put(home === null ? leader() : sigil(content.generals[home]), 56 + 22 * at, 0),
    ),
    added > 0 && svg("text", { x: 60 + 22 * leaders.length, y: 10 }, `+${added}`),
    treasures.map((_, at) => put(treasure(), 22 * at - 11 * (treasures.length - 1), -52, 1.25)),
  ];
}

/** @param {Table} table @param {number} id */
function describe(table, id) {
  const { view } = table.state;
  const general = table.content.generals[id];
  const lines = [
    founder(view, id) >= 0 && `The Starting Homeland of ${table.state.players[founder(view, id)].name}`,
    view.yields[id] && `Summons ${counted(view.yields[id], "token")} a turn`,
    ...within(view.leaders, id).map(
      ({ card, tokens }) => `${card}, who counts as ${counted(tokens, "token")}`,
    ),
    ...within(view.wellsprings, id).map(({ name }) => `Wellspring: ${table.word(`glyph.${name}`)}`),
    ...within(view.treasures, id).map(({ name }) => `Treasure: ${table.word(`glyph.${name}`)}`),
  ];
  return [general && `, the Homeland of ${general}`, lines.map((line) => line && h("small", {}, line))];
}

/** A siege has no dice to choose. Any other attack has odds, and may be declared a hex battle.
 * @param {Table} table @param {Choice} choice */
function attack(table, choice) {
  const { view, choices } = table.state;
  const { source, target } = choice.action;
  const offer = (/** @type {Choice} */ { action, label }, /** @type {string} */ kind) =>
    h(
      "div",
      { class: "way" },
      button(table.words(label), () => table.act(action), { class: kind, "data-action": "hex-battle" }),
      h("small", {}, `${view.points[source]} points against ${view.points[target]}`),
    );
  if (view.sieges.some((/** @type {number[]} */ ends) => ends[0] === source && ends[1] === target))
    return offer(choice, "primary");
  const declared = choices.find(
    ({ action }) => action.type === "declare" && action.source === source && action.target === target,
  );
  return [attackDetails(table, choice, view.armies[source]), declared && offer(declared, "")];
}
