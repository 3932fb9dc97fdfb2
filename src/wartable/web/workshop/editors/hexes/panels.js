// The forms beside the board: the map's size and source, and a scenario's terms.

import { button, dropdown, h } from "../../../lib/dom.js";
import { seatName } from "../../../lib/seats.js";
import { listOf } from "../../drafts.js";
import { menu } from "../../keyboard.js";
import { LONGEST_SIDE } from "./draft.js";
import { choices, numberField, switchField } from "./fields.js";
import { t } from "./words.js";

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
    h("h2", {}, title),
    h(
      "div",
      { class: "hx-chips" },
      Object.entries(maps).map(([name, data]) => button(name, () => replace(data))),
    ),
  ];
  const meadow = { rows: Array(draft.height).fill(Array(draft.width).fill("g1").join(" ")) };
  return [
    h("h2", {}, t("size")),
    h(
      "div",
      { class: "hx-sides" },
      numberField(t("size.columns"), draft.width, 1, LONGEST_SIDE, (width) =>
        grow([0, 0, width - draft.width, 0]),
      ),
      numberField(t("size.rows"), draft.height, 1, LONGEST_SIDE, (height) =>
        grow([0, 0, 0, height - draft.height]),
      ),
      SIDES.map(([side, step]) =>
        h(
          "span",
          {},
          h("span", {}, t(`side.${side}`)),
          button("−", () => grow(step, -1), { "aria-label": t(`side.${side}.cut`) }),
          button("+", () => grow(step), { "aria-label": t(`side.${side}.grow`) }),
        ),
      ),
    ),
    h("label", { class: "stacked" }, h("h2", {}, t("description")), about),
    sources(t("start.heroscape"), supplies.battlefields),
    sources(t("start.banners"), supplies.scenarios),
    sources(t("start.afresh"), { [t("start.meadow")]: meadow }),
    h("small", {}, t("start.advice")),
  ];
}

/** @param {Draft} draft @param {HexSupplies} supplies @param {HexEdit} edit */
function goals(draft, supplies, edit) {
  const units = choices(Object.keys(supplies.units), (id) => supplies.units[id].name);
  /**
   * @param {string} kind @param {object} usual
   * @param {(goal: Record<string, any>, set: (field: string) => (value: unknown) => void) => Child} fields
   */
  const goal = (kind, usual, fields) => {
    const current = draft.goal(kind) ?? (kind === "portal" && !draft.terms.goals ? {} : null);
    const set = (/** @type {string} */ field) => (/** @type {unknown} */ value) =>
      edit((it) => it.setGoal(kind, { ...it.goal(kind), [field]: value }));
    return [
      switchField(t(`goal.${kind}`), Boolean(current), (on) =>
        edit((it) => it.setGoal(kind, on ? usual : null)),
      ),
      current && h("div", { class: "hx-details" }, fields(current, set)),
    ];
  };
  const middle = Object.keys(draft.crystals).length
    ? []
    : [draft.name([draft.width >> 1, draft.height >> 1], true)];
  const leader = listOf(listOf(draft.terms.armies).at(-1))[0] ?? units[0][0];
  return [
    h("h2", {}, t("goals")),
    h("small", {}, t("goals.always")),
    goal("portal", {}, () => null),
    goal("hold", { points: 5, hexes: middle }, ({ points, count }, set) => [
      numberField(t("goal.hold.points"), points, 1, 1000, set("points")),
      numberField(t("goal.hold.count"), count, 1, 12, set("count")),
      h("small", {}, t("goal.hold.advice")),
    ]),
    goal("slay", { unit: leader }, ({ unit }, set) =>
      dropdown(t("goal.slay.unit"), units, unit, set("unit")),
    ),
    goal("survive", { seat: 1, rounds: 8 }, ({ seat, rounds }, set) => [
      numberField(t("goal.survive.seat"), Number(seat) + 1, 1, draft.players, (it) => set("seat")(it - 1)),
      numberField(t("goal.survive.rounds"), rounds, 1, 1000, set("rounds")),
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
  const offers = choices(
    [...units.keys()],
    (id) => `${supplies.units[id].name} (${supplies.units[id].cost})`,
  );
  const n = seat + 1;
  const cost = cards.reduce((sum, it) => sum + it.cost, 0);
  const add = menu(t("army.add"), offers, (id) => set([...army, id]));
  add.ariaLabel = t("army.add.for", { n });
  add.disabled = army.length >= LARGEST_ARMY;
  return [
    h(
      "p",
      { tip: cards.map((it) => `${it.name} ${it.cost}`).join(" + ") },
      t.parts("army", { player: seatName(seat, t("player.n", { n })), n: cost }),
    ),
    h(
      "div",
      { class: "hx-chips" },
      cards.map(({ name, cost }, place) =>
        button(`${name} ×`, () => set(army.filter((_, other) => other !== place)), {
          "aria-label": t("army.remove", { name, n }),
          tip: t("army.cost", { n: cost }),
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
  const armies = listOf(draft.terms.armies).slice(0, 4);
  const set = (/** @type {string} */ term) => (/** @type {unknown} */ value) =>
    edit((it) => (value ? (it.terms[term] = value) : delete it.terms[term]));
  const first = Object.keys(supplies.units).slice(0, 3);
  return [
    h("small", {}, t("terms")),
    goals(draft, supplies, edit),
    h("h2", {}, t("armies")),
    switchField(t("armies.drafted"), !armies.length, (drafted) => set("armies")(!drafted && [first])),
    armies.length
      ? armies.map((army, seat) => armyField(listOf(army), seat, supplies, edit))
      : h("div", { class: "hx-details" }, numberField(t("armies.budget"), budget, 1, 10_000, set("budget"))),
    h("h2", {}, t("play")),
    switchField(t("play.limited"), Boolean(activations), (on) => set("activations")(on && 4)),
    Boolean(activations) &&
      h(
        "div",
        { class: "hx-details" },
        numberField(t("play.activations"), activations, 1, 12, set("activations")),
      ),
    numberField(t("play.quiet"), quiet, 1, 1000, set("quiet_rounds")),
    h(
      "label",
      { class: "hx-number" },
      t("play.tint"),
      dropdown(
        t("play.tint"),
        [["", t("play.tint.none")], ...Object.entries(supplies.biomes)],
        biome,
        set("biome"),
      ),
    ),
  ];
}
