// Icons, Portals, crystals and rocks.

import { svg } from "../../lib/dom.js";
import { seatStyle } from "../../lib/seats.js";

/** @typedef {import("../../boards/hex/projection.js").Projection} Projection */

/** Stroked in a box of 24 by 24. @type {Record<string, string>} */
export const ICONS = {
  sword: "M20 4h-3l-8 9 2 2 9-8zM6 12l6 6M9 15l-5 5",
  shield: "M12 3l7 3v6q0 6-7 9-7-3-7-9V6z",
  blank: "",
  move: "M5 5l7 7-7 7M13 5l7 7-7 7",
  range: "M4 20 20 4M13 4h7v7M4 16h4v4",
  hp: "M12 20C-2 11 7 0 12 8c5-8 14 3 0 12z",
  poisoned: "M12 3q7 9 6 12a6 6 0 0 1-12 0q-1-3 6-12z",
  stunned: "M14 2 6 13h6l-2 9 8-11h-6z",
  unsteady: "M2 12q2.5-9 5 0t5 0 5 0 5 0",
  slipping: "M2 7h12M5 12h17M2 17h12M17 7l5 5-5 5",
  flying: "M2 8q7-1 10 8 3-9 10-8",
  leader: "M4 19 3 6l5 6 4-8 4 8 5-6-1 13z",
};

/** @param {string} d */
export function icon(d) {
  return svg("svg", { class: "bb-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

/** A ring on the ground, and a banner behind it. @param {number} seat @param {Projection} view */
export function portal(seat, view) {
  return svg(
    "g",
    { class: "bb-portal", style: seatStyle(seat) },
    svg("path", { class: "floor", d: view.outline(0.86) }),
    svg("path", {
      class: "swirl",
      d: "M0 0q5-5 8 1t-7 11-15-11 14-20 21 19",
      transform: `scale(1 ${view.squash})`,
    }),
    svg("path", { class: "pole", d: "M-24-6v-50" }),
    svg("path", { class: "flag", d: "M-24-56h30l-8 9 8 9h-30z" }),
  );
}

/** @param {string} colour @param {string} transform */
export function crystal(colour = "#fff", transform = "") {
  return svg(
    "g",
    { class: "bb-crystal", style: { fill: colour, "--gem": colour }, stroke: "#111", transform },
    svg("path", { d: "M0-30 13-12 9 6 0 11-9 6-13-12z" }),
    svg("path", { fill: "#fff7", stroke: "none", d: "M0-30 4-10 0 11-9 6-13-12z" }),
  );
}

export function rock() {
  return svg(
    "g",
    { class: "bb-rock" },
    svg("path", { d: "M-26 8-20-18-10-24-4-42 10-36 16-16 24-10 26 10 4 18z" }),
    svg("path", { class: "shade", d: "M10-36 16-16 24-10 26 10 4 18 6-10z" }),
  );
}

/** Marks a hex that scores. @param {Projection} view */
export function prize(view) {
  return svg("path", { class: "bb-prize", d: view.outline(0.8) });
}
