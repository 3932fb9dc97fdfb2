// A map of hexes while it is being changed. It opens any data, and keeps what it can make sense of.

import { hexName } from "../../../boards/hex/projection.js";
import { listOf, recordOf } from "../../drafts.js";

/** @typedef {[number, number]} Cell A column and a row. */
/** @typedef {{terrain: string, level: number}} Surface */

export const LONGEST_SIDE = 256;
export const HIGHEST = 99;
export const UPPER = "+";

/** By letter: the name, and for an obstacle the ground under it. @type {Record<string, string[]>} */
export const TERRAINS = {
  g: ["grass"],
  r: ["rock"],
  s: ["sand"],
  n: ["snow"],
  m: ["swamp"],
  d: ["road"],
  f: ["lava-field"],
  W: ["wall"],
  w: ["water"],
  x: ["swamp-water"],
  l: ["lava"],
  i: ["ice"],
  p: ["poison"],
  T: ["tree", "g"],
  J: ["palm", "g"],
  R: ["boulder", "r"],
  I: ["glacier", "n"],
};

/** @param {unknown} token @returns {Surface | null} */
function surfaceOf(token) {
  const [, terrain, level] = /^([A-Za-z])(\d\d?)$/.exec(typeof token === "string" ? token : "") ?? [];
  return terrain in TERRAINS ? { terrain, level: Number(level) } : null;
}

/** @param {unknown} name @returns {Cell | null} */
export function cellOf(name) {
  const found = /^([A-Z]?)([A-Z])([1-9]\d*)\+?$/.exec(typeof name === "string" ? name : "");
  if (!found) return null;
  const letter = (/** @type {string} */ sign) => (sign ? sign.charCodeAt(0) - 64 : 0);
  return [26 * letter(found[1]) + letter(found[2]) - 1, Number(found[3]) - 1];
}

/** The cells up to so far from this one. @param {Cell} cell @param {number} radius @returns {Cell[]} */
export function around([column, row], radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, step) => step - radius);
  return span.flatMap((r) =>
    span
      .filter((q) => Math.abs(q + r) <= radius)
      .map((q) => /** @type {Cell} */ ([column - (row >> 1) + q + ((row + r) >> 1), row + r])),
  );
}

export class Draft {
  /** @param {Record<string, any>} data */
  constructor(data) {
    const rows = listOf(data.rows).slice(0, LONGEST_SIDE);
    const tokens = rows.map((row) => (typeof row === "string" ? row.trim().split(/\s+/, LONGEST_SIDE) : []));
    this.width = Math.max(1, ...tokens.map((row) => row.length));
    this.height = Math.max(1, tokens.length);
    /** @type {(Surface | null)[][]} */
    this.rows = Array.from({ length: this.height }, (_, row) =>
      Array.from({ length: this.width }, (_, column) => surfaceOf(tokens[row]?.[column])),
    );
    this.about = typeof data.about === "string" ? data.about : "";
    /** @type {Record<string, Surface>} */
    this.bridges = {};
    for (const [name, token] of Object.entries(recordOf(data.bridges))) {
      const surface = surfaceOf(token);
      if (surface && cellOf(name) && !name.endsWith(UPPER)) this.bridges[name] = surface;
    }
    const groups = (/** @type {any} */ value) => /** @type {string[][]} */ (listOf(value).map(listOf));
    this.ruins = groups(data.ruins);
    this.ladders = groups(data.ladders);
    this.hives = groups(data.hives);
    this.zones = groups(data.zones);
    /** @type {string[]} */
    this.doors = listOf(data.doors);
    /** @type {string[]} */
    this.castle = listOf(data.castle);
    /** @type {string[]} */
    this.portals = listOf(data.portals);
    this.glyphs = recordOf(data.glyphs);
    this.crystals = recordOf(data.crystals);
    this.terms = structuredClone(recordOf(data.terms));
    this.rename((name) => name);
  }

  /** Replace all that the data holds. @param {Record<string, any>} data */
  write(data) {
    this.rename((name) => name);
    const token = (/** @type {Surface | null} */ it) => (it ? it.terrain + it.level : ".");
    const { about, ruins, ladders, doors, castle, hives, zones, glyphs, portals, crystals, terms } = this;
    if (listOf(terms.armies).length)
      terms.armies = Array.from({ length: this.players }, (_, seat) => [
        ...listOf(terms.armies[seat] ?? terms.armies[0]),
      ]);
    const rows = this.rows.map((row) => row.map(token).join(" "));
    const bridges = Object.fromEntries(Object.entries(this.bridges).map(([name, it]) => [name, token(it)]));
    const parts = { rows, about, bridges, ruins, ladders, doors, castle, hives, zones, glyphs, portals };
    for (const part of Object.keys(data)) delete data[part];
    for (const [part, value] of Object.entries({ ...parts, crystals, terms }))
      if (Object.keys(value).length) data[part] = value;
  }

  get players() {
    return Math.max(2, Math.min(4, this.portals.length));
  }

  /** @param {string} kind @returns {Record<string, any> | undefined} */
  goal(kind) {
    return listOf(this.terms.goals).find((goal) => goal?.goal === kind);
  }

  /** Without a list of them, a scenario has the goal `portal`. @param {string} kind @param {object | null} fields */
  setGoal(kind, fields) {
    const others = listOf(this.terms.goals ?? [{ goal: "portal" }]).filter((goal) => goal?.goal !== kind);
    this.terms.goals = fields ? [...others, { ...fields, goal: kind }] : others;
  }

  /** @param {Cell} cell */
  contains([column, row]) {
    return column >= 0 && row >= 0 && column < this.width && row < this.height;
  }

  /** @param {Cell} cell */
  ground([column, row]) {
    return this.rows[row]?.[column] ?? null;
  }

  /** @param {string} name @returns {Surface | null} */
  surface(name) {
    const cell = cellOf(name);
    const ground = cell && this.ground(cell);
    return ground && name.endsWith(UPPER) ? (this.bridges[name.slice(0, -1)] ?? null) : ground;
  }

  /** The name of a cell's top, or of the ground under it. @param {Cell} cell @param {boolean} under */
  name(cell, under = false) {
    const name = hexName(...cell);
    return !under && name in this.bridges ? name + UPPER : name;
  }

  /** Move or remove every mark. Those with no surface under them go. @param {(name: string) => string | null} to */
  rename(to) {
    const moved = (/** @type {string} */ name) => {
      const other = cellOf(name) && to(name);
      return other && this.surface(other) ? [other] : [];
    };
    const names = (/** @type {string[]} */ group) => [...new Set(group.flatMap(moved))];
    const keyed = (/** @type {Record<string, any>} */ table) =>
      Object.fromEntries(Object.entries(table).flatMap(([name, it]) => moved(name).map((at) => [at, it])));
    const trimmed = (/** @type {string[][]} */ groups) => {
      const kept = groups.map(names);
      while (kept.at(-1)?.length === 0) kept.pop();
      return kept;
    };
    const pairs = (/** @type {string[][]} */ all) => all.map(names).filter((ends) => ends.length === 2);
    for (const part of /** @type {const} */ (["ruins", "ladders"])) this[part] = pairs(this[part]);
    for (const part of /** @type {const} */ (["hives", "zones"])) this[part] = trimmed(this[part]);
    for (const part of /** @type {const} */ (["doors", "castle", "portals"])) this[part] = names(this[part]);
    for (const part of /** @type {const} */ (["glyphs", "crystals"])) this[part] = keyed(this[part]);
    for (const name of Object.keys(this.bridges)) if (!this.surface(name)) delete this.bridges[name];
    const hold = this.goal("hold");
    if (hold?.hexes) hold.hexes = names(listOf(hold.hexes));
  }

  /**
   * Add or take away columns and rows at each side. New hexes continue the edge.
   * @param {number} left @param {number} top An even number. @param {number} right @param {number} bottom
   */
  grow(left, top, right, bottom) {
    const [width, height] = [this.width + left + right, this.height + top + bottom];
    if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) return;
    const within = (/** @type {number} */ value, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, value));
    const source = (/** @type {number} */ column, /** @type {number} */ row) => {
      if (this.contains([column, row])) return this.ground([column, row]);
      const edge = this.ground([within(column, this.width), within(row, this.height)]);
      return { terrain: edge ? (TERRAINS[edge.terrain][1] ?? edge.terrain) : "g", level: edge?.level ?? 1 };
    };
    const shifted = (/** @type {string} */ name) => {
      const [column, row] = /** @type {Cell} */ (cellOf(name));
      const inside = column + left >= 0 && row + top >= 0;
      return inside ? hexName(column + left, row + top) + (name.endsWith(UPPER) ? UPPER : "") : "";
    };
    this.rows = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => source(column - left, row - top)),
    );
    this.bridges = Object.fromEntries(Object.entries(this.bridges).map(([name, it]) => [shifted(name), it]));
    Object.assign(this, { width, height });
    this.rename(shifted);
  }
}
