import { fill, h, useStyle } from "../lib/dom.js";
import { BattleView } from "./vikings/battle.js";
import { EnglandBoard } from "./vikings/board.js";
import { cardName, hands } from "./vikings/cards.js";
import { modulesEditor } from "./vikings/editor.js";
import { Marching } from "./vikings/marching.js";
import { legendPanel, modulePanels, namedLegend } from "./vikings/modules.js";
import { battleDie, FACTIONS, token, unitTip } from "./vikings/pieces.js";
import { discards, key, reserves } from "./vikings/reserves.js";
import { roundTrack, victoryTrack } from "./vikings/tracks.js";
import { t } from "./vikings/words.js";

await Promise.all(
  ["board", "dock", "panel"].map((name) => useStyle(new URL(`./vikings/${name}.css`, import.meta.url))),
);

export const editors = { modules: modulesEditor };

/** Choices that one click on the map settles, when they have no amount to set. */
const AT_A_CLICK = ["muster", "pick", "deploy", "command"];

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const board = new EnglandBoard(table);
  const battle = new BattleView(table);
  const marching = new Marching(table);
  const tracks = h("div", { class: "vk-tracks" });
  const [cards, legends, stocks, played, modules] = Array.from({ length: 5 }, () => h("div"));
  const folded = (/** @type {string} */ title, /** @type {Child} */ content) =>
    h("details", {}, h("summary", {}, title), content);
  const factionsOf = (/** @type {number} */ seat) =>
    FACTIONS.filter((faction) => table.state.view.factions[faction].seat === seat);

  // A seat wears the colour of its faction.
  table.state.players.forEach((_, seat) => {
    document.body.style.setProperty(`--seat-${seat}`, `var(--vk-${factionsOf(seat)[0] ?? "fyrd"})`);
    document.body.style.setProperty(`--on-seat-${seat}`, "#fff");
  });

  return {
    board: h("div", { class: "vk-table" }, h("div", {}, tracks, board.element, battle.element)),
    panel: h(
      "div",
      {},
      cards,
      legends,
      h(
        "section",
        { class: "panel vk-off" },
        stocks,
        folded(t("discards"), played),
        folded(t("key"), key(table)),
      ),
      modules,
    ),
    update({ view, choices, orders, seat }, fresh) {
      const { round, order, planned, active, effects, control, score, treaties, factions } = view;
      board.draw(view);
      board.animate(fresh);
      battle.draw(view);
      marching.reset(view.army);
      const standing = [
        round,
        order,
        planned,
        active,
        effects,
        control,
        score,
        treaties,
        view.modules.legends,
      ];
      board.redraw(tracks, standing, () => [roundTrack(table), victoryTrack(table)]);
      const playable = choices.flatMap(({ action }) => action.card ?? []);
      const held = FACTIONS.map((faction) => [factions[faction].hand, factions[faction].seat]);
      board.redraw(cards, [held, playable, active, orders, seat, view.modules.kings], () => hands(table));
      board.redraw(legends, view.modules.legends ?? null, () => legendPanel(table));
      board.redraw(modules, view.modules, () => modulePanels(table));
      fill(stocks, reserves(table));
      fill(played, discards(table));
    },
    select(picking) {
      const { army, battle } = table.state.view;
      const from = army?.shire ?? battle?.shire;
      const isImplied = from !== undefined && !picking.candidates.some(({ places }) => places.length > 1);
      board.select(isImplied ? { ...picking, picked: [from, ...picking.picked] } : picking);
    },
    point: (place) => board.point(place),
    playerLine: (seat) =>
      factionsOf(seat)
        .map((faction) => table.word(`faction.${faction}`))
        .join() !== table.state.players[seat].name &&
      h(
        "small",
        { class: "vk-row" },
        factionsOf(seat).map((faction) =>
          h("span", { tip: unitTip(table, faction) }, token(faction), " ", table.word(`faction.${faction}`)),
        ),
      ),
    part({ kind, value, text }) {
      if (kind === "die") return battleDie(table, value.split("-"));
      if (kind === "card") return cardName(table, value, text);
      if (kind === "legend") return namedLegend(table, value, text);
      return kind === "effect" ? h("i", {}, text) : null;
    },
    // Copies of one card need one button.
    hides: ({ action, label }) =>
      action.type === "choose" &&
      table.state.choices.find((other) => JSON.stringify(other.label) === JSON.stringify(label))?.action !==
        action,
    instant({ action, amounts }) {
      if (action.type === "march") return marching.isPeaceful(action) ? marching.ordered(action) : null;
      if (action.type === "deploy" && !table.state.view.round) return action;
      return AT_A_CLICK.includes(action.type) && (!amounts || amounts[0] === amounts[1]) ? action : null;
    },
    tools: (picking) => [marching.controls(), marching.rivalLandings(picking)],
    details: (choice) => marching.details(choice),
  };
}
