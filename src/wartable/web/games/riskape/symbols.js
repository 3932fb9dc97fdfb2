// The Generals' sigils, and the marks of glyphs and Commanders. Each is drawn in a 24 by 24 square.

import { svg } from "../../lib/dom.js";
import { GEM, GENERAL_COLOURS } from "../heroscape/art.js";

/** @type {Record<string, string>} */
const SIGILS = {
  Jandar: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z",
  Ullar: "M12 3l5 7h-3l4 6h-5v5h-2v-5H6l4-6H7z",
  Aquilla: "M3 7l9 4 9-4-3 7-4 1-2 6-2-6-4-1z",
  Einar: "M4 7l4 4 4-7 4 7 4-4-2 11H6z",
  Vydar: "M3 12q9-11 18 0-9 11-18 0zm6 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0z",
  Utgar: "M5 4l4 6h6l4-6 1 9-5 3-3 5-3-5-5-3z",
  Valkrill: "M15 3a9 9 0 1 0 6 12A7.5 7.5 0 0 1 15 3z",
  Marr: "M12 3l8 4.5v9L12 21l-8-4.5v-9zm0 5l-3.5 2v4l3.5 2 3.5-2v-4z",
};
const WELLSPRING = "M12 3q7 9 7 12a7 7 0 0 1-14 0q0-3 7-12z";
const LEADER = "M6 3h2v1h12l-4 4.5 4 4.5H8v8H6z";

/** @param {string} colour @param {string} d */
function roundel(colour, d) {
  return [
    svg("circle", { cx: 12, cy: 12, r: 13.5, fill: colour, stroke: "#fff8e6", "stroke-width": 1.3 }),
    svg("path", { d, fill: "#fff8e6", "fill-rule": "evenodd" }),
  ];
}

/** @param {string} general */
export const sigil = (general) => roundel(GENERAL_COLOURS[general], SIGILS[general]);
export const wellspring = () => roundel("#1688a8", WELLSPRING);
export const treasure = () => roundel("#a87408", GEM);
export const leader = () => roundel("#2b2620", LEADER);

/** A mark for running text. @param {Child} mark */
export function inline(mark) {
  return svg("svg", { class: "rs-inline-mark", viewBox: "-3 -3 30 30", "aria-hidden": "true" }, mark);
}
