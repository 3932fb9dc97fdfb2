// The pictures of goods and weapons, each 20 across around the origin.

import { svg } from "../../lib/dom.js";

const GRAIN = [-3, 2, 7].map((y) => `M0 ${y}q-7 0-7-6q7 0 7 6zM0 ${y}q7 0 7-6q-7 0-7 6z`).join("");

/** @type {Record<string, string>} */
const PATHS = {
  food: `M-.9 10V-4h1.8V10zM0-11q4 4 0 8q-4-4 0-8z${GRAIN}`,
  oil: "M0-10Q7-1 7 3A7 7 0 0 1-7 3Q-7-1 0-10z",
  armies: "M-8 3A8 9 0 0 1 8 3L10 5V7H-10V5z",
  icbms: "M0-11Q4-6 3.5 3L7 9 2 7H-2L-7 9-3.5 3Q-4-6 0-11z",
  tactical: "M0-10 2.5-4 8-6 5-.5 10 3 4 4 4 10 0 5.5-4 10-4 4-10 3-5-.5-8-6-2.5-4z",
  insurgent: "M-7 10V-10H-5V-9L9-4-5 2V10z",
  sight: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0M0-11v5M0 11V6M-11 0h5M11 0H6",
  ruin: "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0M-1.5-2.6-5-8.7A10 10 0 0 0-10 0H-3zM1.5-2.6 5-8.7A10 10 0 0 1 10 0H3zM-1.5 2.6-5 8.7A10 10 0 0 0 5 8.7L1.5 2.6z",
};

/** For the board. @param {string} name @param {string} transform */
export function shape(name, transform = "") {
  return svg("path", { d: PATHS[name], class: `picture ${name}`, transform: transform || null });
}

/** For a line of text. @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "good", viewBox: "-15 -15 30 30", "aria-hidden": "true" },
    svg("circle", { r: 14, class: `disc ${name}` }),
    shape(name),
  );
}
