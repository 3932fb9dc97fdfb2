// Small pictures drawn as lines.

import { svg } from "../lib/dom.js";

/** @param {string} d */
export function icon(d, name = "icon") {
  return svg("svg", { class: name, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

export const UNDO = "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
export const REDO = "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3";
