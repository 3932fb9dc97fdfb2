// The forms beside the board: the map's size and source, and a scenario's terms.

import { button, dropdown, h } from "../../../lib/dom.js";
import { seatName } from "../../../lib/seats.js";
import { list, LONGEST_SIDE } from "./draft.js";
import { numberField, switchField } from "./fields.js";

/** @typedef {import("./draft.js").Draft} Draft */

const LARGEST_ARMY = 12;
/** Each with what a step adds at the left, top, right and bottom. Rows come in twos at the top, to keep their slant. @type {[string, number[]][]} */
const SIDES = [
  ["left", [1, 0, 0, 0]],
  ["right", [0, 0, 1, 0]],
  ["top", [0, 2, 0, 0]],
  ["bottom", [0, 0, 0, 1]],
];

/** @param {Draft} draft @param {HexSupplies} supplies @param {HexEdit} edit @param {(data: object) => void} replace */
export function mapPanel(draft, supplies, edit, replace) {
  const grow = (/** @type {number[]} */ [left, top, right, bottom], sign = 1) =>
    edit((it) => it.grow(sign * left, sign * top, sign * right, sign * bottom));
  const about = h("textarea", {
    rows: 3,
    maxlength: 300,
    onchange: () => edit((it) => (it.about = about.value)),
  });
  about.value = draft.about;
  const sources = (/** @type {string} */ title, /** @type {Record<string, object>} */ maps) => [
    h("h3", {}, title),
    h(
      "div",
      { class: "hx-chips" },
      Object.entries(maps).map(([name, data]) => button(name, () => replace(data))),
    ),
  ];
  const meadow = { rows: Array(draft.height).fill(Array(draft.width).fill("g1").join(" ")) };
  return [
    h("h3", {}, "Size"),
    h(
      "div",
      { class: "hx-sides" },
      numberField("Columns", draft.width, 1, LONGEST_SIDE, (width) => grow([0, 0, width - draft.width, 0])),
      numberField("Rows", draft.height, 1, LONGEST_SIDE, (height) => grow([0, 0, 0, height - draft.height])),
      SIDES.map(([side, step]) =>
        h(
          "span",
          {},
          h("span", {}, side),
          button("−", () => grow(step, -1), { "aria-label": `Cut at the ${side}` }),
          button("+", () => grow(step), { "aria-label": `Grow at the ${side}` }),
        ),
      ),
    ),
    h("label", { class: "stacked" }, h("h3", {}, "Description"), about),
    sources("Start from a Heroscape battlefield", supplies.battlefields),
    sources("Start from a Blood & Banners scenario", supplies.scenarios),
    sources("Start afresh", { "Level grass": meadow }),
    h("small", {}, "These replace the map. Undo brings it back."),
  ];
}

/** @param {Draft} draft @param {HexSupplies} supplies @param {HexEdit} edit */
function goals(draft, supplies, edit) {
  const units = Object.entries(supplies.units).map(
    ([id, { name }]) => /** @type {[string, string]} */ ([id, name]),
  );
  /**
   * @param {string} kind @param {string} label @param {object} usual
   * @param {(goal: Record<string, any>, set: (field: string) => (value: unknown) => void) => Child} fields
   */
  const goal = (kind, label, usual, fields) => {
    const current = draft.goal(kind) ?? (kind === "portal" && !draft.terms.goals ? {} : null);
    const set = (/** @type {string} */ field) => (/** @type {unknown} */ value) =>
      edit((it) => it.setGoal(kind, { ...it.goal(kind), [field]: value }));
    return [
      switchField(label, Boolean(current), (on) => edit((it) => it.setGoal(kind, on ? usual : null))),
      current && h("div", { class: "hx-details" }, fields(current, set)),
    ];
  };
  const middle = Object.keys(draft.crystals).length
    ? []
    : [draft.name([draft.width >> 1, draft.height >> 1], true)];
  const leader = list(list(draft.terms.armies).at(-1))[0] ?? units[0][0];
  return [
    h("h3", {}, "Ways to win"),
    h("small", {}, "Defeating every enemy unit always wins."),
    goal("portal", "Take the enemy's Portal", {}, () => null),
    goal("hold", "Hold ground", { points: 5, hexes: middle }, ({ points, count }, set) => [
      numberField("Points to win", points, 1, 1000, set("points")),
      numberField("Hexes to hold at once", count, 1, 12, set("count")),
      h("small", {}, "The scoring hexes count, or without any, the crystals."),
    ]),
    goal("slay", "Slay a leader", { unit: leader }, ({ unit }, set) =>
      dropdown("Leader", units, unit, set("unit")),
    ),
    goal("survive", "Survive", { seat: 1, rounds: 8 }, ({ seat, rounds }, set) => [
      numberField("Player who must survive", Number(seat) + 1, 1, draft.players, (it) => set("seat")(it - 1)),
      numberField("Rounds", rounds, 1, 1000, set("rounds")),
    ]),
  ];
}

/** @param {unknown[]} army @param {number} seat @param {HexSupplies} supplies @param {HexEdit} edit */
function armyField(army, seat, supplies, edit) {
  const units = new Map(Object.entries(supplies.units));
  const cards = army.map(
    (id) => (typeof id === "string" && units.get(id)) || { name: JSON.stringify(id), cost: 0 },
  );
  const set = (/** @type {unknown[]} */ changed) => edit((it) => (it.terms.armies[seat] = changed));
  const offers = [...units].map(
    ([id, it]) => /** @type {[string, string]} */ ([id, `${it.name} (${it.cost})`]),
  );
  const add = dropdown(`Add a unit for player ${seat + 1}`, [["", "Add a unit…"], ...offers], "", (id) =>
    set([...army, id]),
  );
  add.disabled = army.length >= LARGEST_ARMY;
  return [
    h(
      "p",
      {},
      seatName(seat, `Player ${seat + 1}`),
      ` · costs ${cards.reduce((sum, it) => sum + it.cost, 0)}`,
    ),
    h(
      "div",
      { class: "hx-chips" },
      cards.map(({ name }, place) =>
        button(`${name} ×`, () => set(army.filter((_, other) => other !== place)), {
          "aria-label": `Remove ${name} from player ${seat + 1}`,
          disabled: army.length === 1,
        }),
      ),
      add,
    ),
  ];
}

/** @param {Draft} draft @param {HexSupplies} supplies @param {HexEdit} edit */
export function termsPanel(draft, supplies, edit) {
  const { budget = 100, activations, quiet_rounds: quiet = 10, biome = "" } = draft.terms;
  const armies = list(draft.terms.armies).slice(0, 4);
  const set = (/** @type {string} */ term) => (/** @type {unknown} */ value) =>
    edit((it) => (value ? (it.terms[term] = value) : delete it.terms[term]));
  const first = Object.keys(supplies.units).slice(0, 3);
  return [
    h("small", {}, "These terms are for Blood & Banners."),
    goals(draft, supplies, edit),
    h("h3", {}, "Armies"),
    switchField("The players draft them", !armies.length, (drafted) => set("armies")(!drafted && [first])),
    armies.length
      ? armies.map((army, seat) => armyField(list(army), seat, supplies, edit))
      : h("div", { class: "hx-details" }, numberField("Budget", budget, 1, 10_000, set("budget"))),
    h("h3", {}, "Play"),
    switchField("Only some units act each turn", Boolean(activations), (on) => set("activations")(on && 4)),
    Boolean(activations) &&
      h(
        "div",
        { class: "hx-details" },
        numberField("Units that act", activations, 1, 12, set("activations")),
      ),
    numberField("Quiet rounds that end the game", quiet, 1, 1000, set("quiet_rounds")),
    h(
      "label",
      { class: "hx-number" },
      "Tint of the ground",
      dropdown("Tint of the ground", [["", "None"], ...Object.entries(supplies.biomes)], biome, set("biome")),
    ),
  ];
}
