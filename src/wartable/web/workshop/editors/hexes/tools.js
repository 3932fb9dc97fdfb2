// What each tool does to a hex.

import { listOf } from "../../drafts.js";
import { HIGHEST, TERRAINS, UPPER } from "./draft.js";

/** @typedef {import("./draft.js").Cell} Cell */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @typedef {object} Dab One hex of a stroke, with what the tool is set to.
 * @property {Cell} cell
 * @property {string} name Of the surface.
 * @property {string} other For a tool of edges, that of the surface across the edge.
 * @property {number} seat
 * @property {number} level
 * @property {string} glyph
 * @property {string} crystal
 */

/**
 * @typedef {object} Tool
 * @property {"brush" | "spot" | "edge" | "hand"} way A brush has a size and is dragged; the others take a click.
 * @property {("level" | "seat" | "side" | "glyph" | "crystal")[]} [settings]
 * @property {(draft: Draft, dab: Dab) => void} apply
 * @property {(draft: Draft, dab: Dab) => boolean} [holds] A stroke that starts where this is true takes away.
 * @property {(draft: Draft, dab: Dab) => void} [remove]
 */

/** @param {string[]} names @param {string} name */
const without = (names, name) => names.filter((other) => other !== name);

/** @param {(level: number, dab: Dab) => number} to @returns {Tool} */
function height(to) {
  const apply = (/** @type {Draft} */ draft, /** @type {Dab} */ dab) => {
    const surface = draft.surface(dab.name);
    if (surface) surface.level = Math.max(0, Math.min(HIGHEST, to(surface.level, dab)));
  };
  return { way: "brush", apply };
}

/** @param {string} terrain @returns {Tool} */
function ground(terrain) {
  return {
    way: "brush",
    settings: ["level"],
    apply(draft, { cell: [column, row], name, level }) {
      const surface = draft.surface(name);
      if (surface) surface.terrain = terrain;
      else draft.rows[row][column] = { terrain, level };
    },
  };
}

/** A list of hexes for each seat. @param {"zones" | "hives"} part @returns {Pick<Tool, "holds" | "apply" | "remove">} */
function seated(part) {
  const remove = (/** @type {Draft} */ draft, /** @type {Dab} */ { name }) =>
    void (draft[part] = draft[part].map((names) => without(names, name)));
  const owner = (/** @type {Dab} */ { seat }) => (part === "hives" ? seat % 2 : seat);
  return {
    holds: (draft, dab) => draft[part][owner(dab)]?.includes(dab.name),
    remove,
    apply(draft, dab) {
      remove(draft, dab);
      while (draft[part].length <= owner(dab)) draft[part].push([]);
      draft[part][owner(dab)].push(dab.name);
    },
  };
}

/** @param {"glyphs" | "crystals"} part @param {"glyph" | "crystal"} kind @returns {Pick<Tool, "holds" | "apply" | "remove">} */
function keyed(part, kind) {
  return {
    holds: (draft, dab) => draft[part][dab.name] === dab[kind],
    apply: (draft, dab) => void (draft[part][dab.name] = dab[kind]),
    remove: (draft, { name }) => void delete draft[part][name],
  };
}

/** @param {"ruins" | "ladders"} part @returns {Pick<Tool, "holds" | "apply" | "remove">} */
function edged(part) {
  const joins = (/** @type {string[]} */ ends, /** @type {Dab} */ { name, other }) =>
    ends.includes(name) && ends.includes(other);
  const remove = (/** @type {Draft} */ draft, /** @type {Dab} */ dab) =>
    void (draft[part] = draft[part].filter((ends) => !joins(ends, dab)));
  return {
    holds: (draft, dab) => draft[part].some((ends) => joins(ends, dab)),
    remove,
    apply(draft, dab) {
      remove(draft, dab);
      const level = (/** @type {string} */ name) => draft.surface(name)?.level ?? 0;
      draft[part].push([dab.name, dab.other].sort((one, other) => level(one) - level(other)));
    },
  };
}

/** @param {Dab} dab */
const below = ({ name }) => name.replace(UPPER, "");

/** @param {"doors" | "castle"} part @param {(dab: Dab) => string} place @returns {Pick<Tool, "holds" | "apply" | "remove">} */
function listed(part, place) {
  return {
    holds: (draft, dab) => draft[part].includes(place(dab)),
    apply: (draft, dab) => void draft[part].push(place(dab)),
    remove: (draft, dab) => void (draft[part] = without(draft[part], place(dab))),
  };
}

/** @param {Draft} draft @returns {string[]} */
export const prizes = (draft) => listOf(draft.goal("hold")?.hexes);

/** @param {Draft} draft @param {string[]} hexes */
const setPrizes = (draft, hexes) => draft.setGoal("hold", { points: 5, ...draft.goal("hold"), hexes });

/** @type {Record<string, Tool>} */
export const TOOLS = {
  raise: height((level) => level + 1),
  lower: height((level) => level - 1),
  level: { ...height((_, dab) => dab.level), settings: ["level"] },
  erase: {
    way: "brush",
    apply(draft, { cell: [column, row], name }) {
      if (name.endsWith(UPPER)) delete draft.bridges[name.slice(0, -1)];
      else draft.rows[row][column] = null;
    },
  },
  hand: { way: "hand", apply() {} },
  ...Object.fromEntries(Object.keys(TERRAINS).map((letter) => [letter, ground(letter)])),
  zone: { way: "brush", settings: ["seat"], ...seated("zones") },
  glyph: { way: "spot", settings: ["glyph"], ...keyed("glyphs", "glyph") },
  bridge: {
    way: "brush",
    settings: ["level"],
    holds: (draft, dab) => below(dab) in draft.bridges,
    apply(draft, dab) {
      const level = Math.min(HIGHEST, Math.max(dab.level, (draft.ground(dab.cell)?.level ?? 0) + 2));
      draft.bridges[below(dab)] = { terrain: "d", level };
    },
    remove: (draft, dab) => void delete draft.bridges[below(dab)],
  },
  ruin: { way: "edge", ...edged("ruins") },
  ladder: { way: "edge", ...edged("ladders") },
  door: { way: "spot", ...listed("doors", below) },
  castle: { way: "brush", ...listed("castle", ({ name }) => name) },
  hive: { way: "brush", settings: ["side"], ...seated("hives") },
  portal: {
    way: "spot",
    settings: ["seat"],
    holds: (draft, { name }) => draft.portals.includes(name),
    apply: (draft, { name, seat }) => void (draft.portals[Math.min(seat, draft.portals.length)] = name),
    remove: (draft, { name }) => void (draft.portals = without(draft.portals, name)),
  },
  crystal: { way: "spot", settings: ["crystal"], ...keyed("crystals", "crystal") },
  prize: {
    way: "spot",
    holds: (draft, dab) => prizes(draft).includes(below(dab)),
    apply: (draft, dab) => setPrizes(draft, [...prizes(draft), below(dab)]),
    remove(draft, dab) {
      setPrizes(draft, without(prizes(draft), below(dab)));
      if (!prizes(draft).length && !Object.keys(draft.crystals).length) draft.setGoal("hold", null);
    },
  },
};
