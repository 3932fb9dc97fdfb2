// The pictures of units, tiles and dice. Each path fits a square from -20 to 20.

import { h, svg } from "../../lib/dom.js";
import { t } from "./words.js";

export const FACTIONS = ["berserker", "norsemen", "housecarl", "thegn"];
/** @type {Record<string, string[]>} */
export const ALLIES = { vikings: FACTIONS.slice(0, 2), english: FACTIONS.slice(2) };
/** @type {Record<string, string>} */
export const ENEMY = { vikings: "english", english: "vikings" };
const FACES = ["hit", "command", "flee"];

/** Each faction has a shape, so that they differ without colour too. @type {Record<string, string>} */
const PATHS = {
  berserker: "M0-23 8-18l9 1 1 9 5 8-5 8-1 9-9 1-8 5-8-5-9-1-1-9-5-8 5-8 1-9 9-1z",
  norsemen: "M-20 0C-20-11-11-20 0-20S20-11 20 0 11 20 0 20-20 11-20 0z",
  housecarl: "M-19-17Q0-25 19-17V1Q19 15 0 24-19 15-19 1z",
  thegn: "M-13-19h26q6 0 6 6v26q0 6-6 6h-26q-6 0-6-6v-26q0-6 6-6z",
  fyrd: "M-22 0-11-19h22L22 0 11 19h-22z",
  city: "M-18 16V-10h7v6h6v-13h10v13h6v-6h7v26H5V8a5 5 0 0 0-10 0v8z",
  church: "M-2-22h4v5h5v4H2v5L13 2v15h-26V2L-2-8v-5h-5v-4h5z",
  fort: "M-18 16V-7l4.5-9L-9-7l4.5-9L0-7l4.5-9L9-7l4.5-9L18-7v23z",
  settlement: "M-20 2-3-13l-6-6 3-2 6 6 6-6 3 2-6 6L20 2h-4v14H4V5h-8v11h-12V2z",
  ship: "M-21-6q4 2 5 11h14V0h-9v-16h9v-4h4v4h9V0H2v5h14q1-9 5-11 1 21-13 22H-8Q-22 15-21-6z",
  site: "M-4-20h8v10h12v8H4v20h-8V-2h-12v-8h12z",
  relic: "M0-20 16-4 0 19-16-4z",
  barred: "M-18-12-12-18 0-6l12-12 6 6L6 0l12 12-6 6L0 6l-12 12-6-6L-6 0z",
  swamp: "M-16 12H16M0 12V-10M-5 12-11-4M5 12 11-4",
  crown: "M-18 14-20-12l11 10L0-17 9-2l11-10-2 26z",
  rune: "M-13-20H1l12 11L2 1l13 19H6L-6 1v19h-7zm7 7v8h4l5-4-4-4z",
  legend: "M0-21 6-7l15 1L9 4l4 15L0 11l-13 8 4-15-12-10 15-1z",
  hit: "M16-17 14-7-3 8l4 5-3 3-5-5-7 7-4-4 7-7-5-5 3-3 5 4L7-15z",
  command: "M-13-18h4v3H16L9-6l7 9H-9v15h-4z",
  flee: "M-18 0-2-15v9H17V6H-2v9z",
  blank: "",
};

/** A faction's shape with a radius of about 1. @param {string} faction */
export function smallShape(faction) {
  return PATHS[faction].replace(/\d+/g, (number) => String(Number(number) / 19));
}

/** A picture for the map. @param {string} kind */
export function figure(kind) {
  return svg("path", { class: `vk-figure vk-${kind}`, d: PATHS[kind] });
}

/** A faction's shape with its number. @param {string} kind @param {number | null} count */
export function counter(kind, count) {
  return [figure(kind), count !== null && svg("text", { class: `vk-count vk-on-${kind}`, y: 9.5 }, count)];
}

/** The same for running text. @param {string} kind @param {{count?: number, label?: string, tip?: string}} [about] */
export function token(kind, { count, label, tip = label } = {}) {
  const named = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const attributes = {
    class: count === undefined ? "vk-token" : "vk-token counted",
    viewBox: "-25 -25 50 50",
  };
  return svg("svg", { ...attributes, ...named, tip }, counter(kind, count ?? null));
}

/** A picture, and words beside it. @param {Child} picture @param {Child} words @param {string} [tip] */
export function line(picture, words, tip) {
  return h("span", { class: "vk-line", tip }, picture, h("span", {}, words));
}

/** How a kind of unit, or a tile that fights, does in battle. @param {Table} table @param {string} kind */
export function unitTip(table, kind) {
  if (!(kind in table.content.box.units)) return t(`tile.${kind}`);
  /** @type {{dice: number, faces: string[]}} */
  const { dice, faces } = table.content.box.units[kind];
  const [hit, command, flee] = FACES.map((face) => faces.filter((one) => one === face).length);
  return t("unit.tip", {
    name: table.word(`faction.${kind}`),
    dice,
    faces: faces.length,
    hit,
    command,
    flee,
  });
}

/** A die that says nothing of itself. @param {string} kind Of unit. @param {string} face */
export function dieFace(kind, face, attributes = {}) {
  const picture = svg(
    "svg",
    { viewBox: "-22 -22 44 44", "aria-hidden": "true" },
    svg("path", { d: PATHS[face] }),
  );
  return h("span", { class: `vk-die vk-${kind}`, ...attributes }, picture);
}

/** @param {Table} table @param {string[]} die Its kind of unit and its face. */
export function battleDie(table, [kind, face]) {
  const label = table.word(`die.${kind}-${face}`).slice(1, -1);
  const tip = `${table.word(`unit.${kind}`)} · ${t(`face.${face}`)}`;
  return dieFace(kind, face, { role: "img", "aria-label": label, tip });
}

/** What the faces of the dice mean. */
export function faceLines() {
  return FACES.map((face) => line(dieFace("norsemen", face), t(`face.${face}`)));
}
