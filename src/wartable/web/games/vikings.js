import { h, useStyle } from "../lib/dom.js";
import { dressSeat } from "../lib/seats.js";
import { BattleView } from "./vikings/battle.js";
import { EnglandBoard } from "./vikings/board.js";
import { cardName, drawHands } from "./vikings/cards.js";
import { Drawers } from "./vikings/drawers.js";
import { modulesEditor } from "./vikings/editor.js";
import { Marching } from "./vikings/marching.js";
import { namedLegend } from "./vikings/modules.js";
import { battleDie, FACTIONS, smallShape, token, unitTip } from "./vikings/pieces.js";
import { drawTracks } from "./vikings/tracks.js";

await Promise.all(
  ["board", "dock", "panel"].map((name) => useStyle(new URL(`./vikings/${name}.css`, import.meta.url))),
);

export const editors = { modules: modulesEditor };

/** Choices that one click on the map settles, when they have no amount to set. */
const AT_A_CLICK = ["muster", "pick", "deploy", "command"];

/** @param {Table} table @param {number} seat */
function factionsOf(table, seat) {
  return FACTIONS.filter((faction) => table.state.view.factions[faction].seat === seat);
}

/** The seat's factions, unless its name says it all. @param {Table} table @param {number} seat */
function factionLine(table, seat) {
  const factions = factionsOf(table, seat);
  const names = factions.map((faction) => table.word(`faction.${faction}`));
  const labels = factions.map((faction, at) =>
    h("span", { tip: unitTip(table, faction) }, token(faction), " ", names[at]),
  );
  return names.join() !== table.state.players[seat].name && h("small", { class: "vk-row" }, labels);
}

/** Copies of one card in one hand need one button. @param {Table} table @param {Choice} choice */
function isCopy(table, choice) {
  if (!["choose", "play-card"].includes(choice.action.type)) return false;
  const look = (/** @type {Choice} */ { action, label }) =>
    JSON.stringify([label, table.content.box.cards[action.card]?.deck]);
  return table.state.choices.find((other) => look(other) === look(choice))?.action !== choice.action;
}

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const board = new EnglandBoard(table);
  const battle = new BattleView(table);
  const marching = new Marching(table);
  const tracks = h("div", { class: "vk-tracks" });
  const cards = h("div");
  const drawers = new Drawers(table);
  table.state.players.forEach((_, seat) => {
    const [faction = "fyrd"] = factionsOf(table, seat);
    dressSeat(seat, `var(--vk-${faction})`, smallShape(faction));
  });

  return {
    board: h("div", { class: "vk-table" }, h("div", {}, tracks, board.element, battle.element)),
    panel: h("div", {}, cards, drawers.element),
    update({ view }, fresh) {
      board.draw(view);
      board.animate(fresh);
      battle.draw(view);
      battle.follow(fresh);
      marching.reset(view.army);
      drawTracks(table, tracks);
      drawHands(table, cards);
      drawers.draw();
    },
    select(picking) {
      const { army, battle } = table.state.view;
      const from = army?.shire ?? battle?.shire;
      const isImplied = from !== undefined && !picking.candidates.some(({ places }) => places.length > 1);
      board.select(isImplied ? { ...picking, picked: [from, ...picking.picked] } : picking);
    },
    point: (place) => board.point(place),
    playerLine: (seat) => factionLine(table, seat),
    part({ kind, value, text }) {
      if (kind === "die") return battleDie(table, value.split("-"));
      if (kind === "card") return cardName(table, value, text);
      if (kind === "legend") return namedLegend(table, value, text);
      return kind === "effect" ? h("i", {}, text) : null;
    },
    hides: (choice) => isCopy(table, choice),
    instant({ action, amounts }) {
      if (action.type === "march") return marching.isPeaceful(action) ? marching.ordered(action) : null;
      if (action.type === "deploy" && !table.state.view.round) return action;
      return AT_A_CLICK.includes(action.type) && (!amounts || amounts[0] === amounts[1]) ? action : null;
    },
    tools: (picking) => [marching.controls(), marching.rivalLandings(picking)],
    details: (choice) => marching.details(choice),
  };
}
