import { continentLabel } from "../boards/own-map.js";
import { TerritoryBoard } from "../boards/territory.js";
import { attackDetails, Placing } from "../boards/territory-actions.js";
import { button, counted, fill, h, svg, useStyle } from "../lib/dom.js";
import { seatStyle } from "../lib/seats.js";
import { shortenNames } from "./classic/names.js";

await useStyle(new URL("./classic/classic.css", import.meta.url));

export { emblem } from "./classic/emblem.js";

/** @type {Record<string, string>} */
const FIGURES = { infantry: "♟︎", cavalry: "♞", artillery: "♜", wild: "★" };

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  /** @type {World} */
  const world = table.content;
  const board = new TerritoryBoard(table, world);
  if (!world.look) shortenNames(board);
  const panel = h("section", { class: "panel" });
  const placing = new Placing();
  const offered = (/** @type {string} */ type) =>
    table.state.choices.filter((choice) => choice.action.type === type);

  return {
    board: board.element,
    panel,
    update({ view, seat }, fresh) {
      board.paint(view.owners, view.armies);
      fill(board.over, continentLabels(world, view));
      board.animate(fresh);
      fill(panel, seat !== null && hand(view));
    },
    select(picking) {
      const { battle } = table.state.view;
      board.select(battle ? { ...picking, picked: [battle.source, battle.target] } : picking);
    },
    point: (place) => board.point(place),
    playerLine(seat) {
      const { territories, armies, income, cards } = table.state.view.players[seat];
      if (table.state.view.round && !territories) return h("small", {}, "Eliminated");
      const counts = [counted(territories, "territory", "territories"), counted(armies, "army", "armies")];
      return h("small", {}, [...counts, `+${income}`, counted(cards, "card")].join(" · "));
    },
    hides: ({ action }) => action.type === "play-set",
    instant: (choice) => placing.instant(choice),
    repeats: (action) => action.type === "attack",
    tools: () => [
      table.state.view.round > 0 && offered("reinforce").length > 0 && placing.control(),
      offered("play-set").map(({ action, label }, at) =>
        button([table.words(label), ` for ${table.state.view.sets[at].armies}`], () => table.act(action), {
          "data-action": "play-set",
        }),
      ),
    ],
    details: (choice) =>
      choice.action.type === "attack"
        ? attackDetails(table, choice, table.state.view.armies[choice.action.source])
        : null,
  };
}

/** Each continent's name and bonus, in its holder's colour. @param {World} world @param {any} view */
function continentLabels(world, view) {
  return world.regions.map(({ name, bonus, label }, region) => {
    const holder = view.players.findIndex((/** @type {any} */ player) => player.regions.includes(region));
    if (world.look) return continentLabel(world, region, holder);
    return svg(
      "g",
      {
        class: "continent",
        transform: `translate(${label.join(" ")})`,
        style: holder >= 0 && seatStyle(holder),
      },
      svg("rect", { x: -100, y: -18, width: 200, height: 36, rx: 18 }),
      svg("text", { y: 7 }, `${name} +${bonus}`),
    );
  });
}

/** @param {any} view */
function hand({ hand: cards, best_set: best }) {
  const faces = cards.map((/** @type {string} */ card) => {
    const [figure, ...name] = card.split(" ").reverse();
    return h(
      "li",
      {},
      h("span", { "aria-hidden": "true" }, FIGURES[figure]),
      h("b", {}, figure),
      name.reverse().join(" "),
    );
  });
  return [
    h("h2", {}, "Your cards"),
    h("ul", { class: "risk-cards" }, faces),
    h(
      "p",
      { class: "muted" },
      `A turn with a conquest earns a card. Three alike, or one of each, now give up to ${best} armies.`,
    ),
  ];
}
