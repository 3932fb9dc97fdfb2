import { continentLabel } from "../boards/own-map.js";
import { TerritoryBoard } from "../boards/territory.js";
import { attackDetails, Placing } from "../boards/territory-actions.js";
import { counted, fill, h, segments, svg, useStyle } from "../lib/dom.js";
import { seatStyle } from "../lib/seats.js";
import { cardChip, handPanel } from "./risiko/cards.js";
import { boardEditor, mapEditor } from "./risiko/composer.js";

await useStyle(new URL("./risiko/risiko.css", import.meta.url));

export { emblem } from "./risiko/emblem.js";
export const editors = { board: boardEditor, map: mapEditor };

const SIDE = 800;
const FACTORY = "M-17 14V-4l10-7v7l10-7v7h4v-13h8v31z";

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  /** @type {World} */
  const world = table.content;
  const board = new TerritoryBoard(table, world, { unit: 1, describe });
  const panel = h("section", { class: "panel" });
  const placing = new Placing();
  let building = false;
  const offered = (/** @type {string} */ type) =>
    table.state.choices.some((choice) => choice.action.type === type);
  if (!world.look?.title) board.over.before(seams(world));

  /** @param {number} id */
  function describe(id) {
    const { abbreviation, value } = world.territories[id];
    const centre = table.state.view.centres.includes(id) ? ", with a Production Centre" : "";
    return `${abbreviation && ` (${abbreviation})`}, worth ${counted(value, "point")}${centre}`;
  }

  const setBuilding = (/** @type {boolean} */ on) => {
    building = on;
    table.refresh();
  };

  return {
    board: board.element,
    panel,
    update({ view }, fresh) {
      building = offered("build") && !offered("reinforce");
      board.paint(view.owners, view.armies);
      fill(
        board.over,
        world.regions.map((_, region) => quadrantLabel(world, region, view)),
        view.goals.points !== null &&
          world.territories.map(({ value }, id) =>
            board.at(id, { class: "points" }, svg("text", { x: 36, y: -8 }, `★${value}`)),
          ),
        view.centres.map((/** @type {number} */ id) =>
          board.at(
            id,
            { class: "centre" },
            svg("path", { d: FACTORY, transform: "translate(-56 -6) scale(1.4)" }),
          ),
        ),
      );
      board.animate(fresh);
      fill(panel, goalsLine(view), handPanel(table));
    },
    select(picking) {
      const { battle } = table.state.view;
      board.select(battle ? { ...picking, picked: [battle.source, battle.target] } : picking);
    },
    point: (place) => board.point(place),
    playerLine: (seat) => progress(table.state.view, seat),
    part: ({ kind, value, text }) => (kind === "card" ? cardChip(value, text) : null),
    hides: ({ action }) => action.type === "play-set" || action.type === (building ? "reinforce" : "build"),
    instant: (choice) => (choice.action.type === "build" ? choice.action : placing.instant(choice)),
    // A gathering move has its target already, so a click on a source is enough.
    completes: () => table.state.view.stage === "gather",
    repeats: (action) => action.type === "attack",
    tools() {
      const best = table.state.choices.find((choice) => choice.action.type === "play-set");
      const play =
        best &&
        h(
          "button",
          {
            type: "button",
            class: "primary",
            "data-action": "play-set",
            onclick: () => table.act(best.action),
          },
          `Play your best set: +${table.state.view.sets[0].tanks}`,
        );
      return [
        offered("build") &&
          offered("reinforce") &&
          segments(
            "A click",
            [
              [false, "Place tanks"],
              [true, "Build a Centre"],
            ],
            building,
            setBuilding,
          ),
        building
          ? h("span", { class: "field" }, "Click the territory for the Centre.")
          : offered("reinforce") && placing.control(),
        play,
      ];
    },
    details: (choice) =>
      choice.action.type === "attack"
        ? attackDetails(table, choice, table.state.view.armies[choice.action.source])
        : null,
  };
}

/** The lines between Quadrants. @param {World} world */
function seams({ size: [width, height] }) {
  let d = "";
  for (let x = SIDE; x < width; x += SIDE) d += `M${x} 0V${height}`;
  for (let y = SIDE; y < height; y += SIDE) d += `M0 ${y}H${width}`;
  return svg("path", { class: "seams", d });
}

/** A Quadrant's name and bonus, in its holder's colour. @param {World} world @param {number} region @param {any} view */
function quadrantLabel(world, region, view) {
  const { name, bonus, label, frame } = world.regions[region];
  const holder = view.players.findIndex((/** @type {any} */ player) => player.quadrants.includes(region));
  if (world.look?.title) return continentLabel(world, region, holder);
  const total = world.territories.reduce((sum, land) => sum + (land.region === region ? land.value : 0), 0);
  const transform = `translate(${label.join(" ")}) rotate(${frame[0] ? 0 : -90})`;
  return svg(
    "g",
    { class: holder < 0 ? "quadrant-label" : "quadrant-label held", transform, style: seatStyle(holder) },
    svg("title", {}, `All of ${name} gives ${bonus} more tanks each turn, and is worth ${total} points`),
    svg("rect", { x: -88, y: -24, width: 176, height: 48, rx: 24 }),
    svg("text", { y: 11 }, `${name} +${bonus}`),
  );
}

/** @param {any} view */
function goalsLine({ goals, centres_left: centres }) {
  const ways = [
    goals.territories && `${goals.territories} territories`,
    goals.points && `${goals.points} points`,
  ];
  return h(
    "p",
    { class: "muted" },
    h("b", {}, "To win: "),
    `${counted(goals.quadrants, "whole Quadrant")}, and ${ways.filter(Boolean).join(" or ")}.`,
    centres !== null && ` ${counted(centres, "Centre")} can still be built.`,
  );
}

/** @param {any} view @param {number} seat */
function progress({ players, goals, round }, seat) {
  const player = players[seat];
  if (round && !player.territories) return h("small", {}, "Eliminated");
  const meter = (
    /** @type {string} */ name,
    /** @type {number} */ value,
    /** @type {number | null} */ goal,
  ) =>
    goal !== null &&
    h(
      "span",
      { class: "meter", style: { "--full": `${Math.min(100, (100 * value) / goal)}%` } },
      h("b", {}, `${value}/${goal}`),
      ` ${name}`,
    );
  return [
    h(
      "div",
      { class: "meters" },
      meter("territories", player.territories, goals.territories),
      meter("points", player.points, goals.points),
      meter("Quadrants", player.quadrants.length, goals.quadrants),
    ),
    h(
      "small",
      {},
      `${counted(player.armies, "tank")} · +${player.income} a turn · ${counted(player.cards, "card")}`,
    ),
  ];
}
