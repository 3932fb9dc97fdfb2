// A small picture for each kind of content, and for undo and redo.

import { svg } from "../lib/dom.js";

/** @type {Record<string, string>} */
const KINDS = {
  "territory-map": "M3 8l5-4 6 2 6-2 1 8-3 7-7 1-7-4zM8 4l3 8-7 4M11 12l10 0M14 6l2 6M15 12l-4 8",
  quadrants: "M3 3h8v8H3zM13 3h8v8h-8zM3 13h8v8H3zM13 13h8v8h-8zM3 8l4-2 4 2M13 18l4-2 4 1",
  "hex-map":
    "M7.5 2l4.5 2.6v5.2l-4.5 2.6L3 9.8V4.6zM16.5 2L21 4.6v5.2l-4.5 2.6L12 9.8V4.6zM7.5 12.4v5.2l4.5 2.6 4.5-2.6v-5.2",
  "banners-units": "M6 22V2M6 3h14l-4 4.5 4 4.5H6",
  "heroscape-cards": "M5 2h14v20H5zM12 5l4 2v3q0 3-4 5-4-2-4-5V7zM8 18.5h8",
};

/** @param {string} d */
export function icon(d, name = "icon") {
  return svg("svg", { class: name, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

/** @param {string} kind */
export const kindIcon = (kind) => icon(KINDS[kind] ?? "", "kind-icon");

export const UNDO = "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
export const REDO = "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3";
