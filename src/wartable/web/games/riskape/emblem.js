import { vignette } from "../../boards/territory/vignette.js";
import { svg } from "../../lib/dom.js";
import { sigil } from "./symbols.js";

/** @type {[string, number, string, number, number][]} An outline, its owner, its General and his place. */
const LANDS = [
  ["M18 58 34 32l30-10 22 10 22-4 6 24-10 20-30 4-18 10-26-8z", 1, "Jandar", 54, 40],
  ["M56 86 74 76l30-4 10-20 24 10 10 24-14 16 2 18-28 10-20-12-24 2z", 0, "Utgar", 94, 86],
];
const RADIUS = 17;
const GROUNDS = ["#7fa653", "#93b562", "#b9a878", "#7fa653", "#5ba0c4", "#93b562", "#9b9686"];

/** A border on the map, opening into a field of hexes. */
export function emblem() {
  const corners = [0, 1, 2, 3, 4, 5].map((at) =>
    [Math.sin, Math.cos].map((f) => RADIUS * f((at * Math.PI) / 3)),
  );
  const centre = (/** @type {number} */ column, /** @type {number} */ row) =>
    `translate(${240 + RADIUS * Math.sqrt(3) * column} ${75 + RADIUS * 1.5 * row})`;
  const hexes = [3, 4, 5, 4, 3].flatMap((count, row) =>
    Array.from({ length: count }, (_, at) =>
      svg("polygon", {
        points: corners.join(" "),
        transform: centre(at - (count - 1) / 2, row - 2),
        fill: GROUNDS[(3 * row + 2 * at) % GROUNDS.length],
        stroke: "#2a241c",
      }),
    ),
  );
  const figure = (/** @type {string} */ general, /** @type {number} */ column, /** @type {number} */ row) =>
    svg("g", { transform: `${centre(column, row)} scale(.8) translate(-12 -12)` }, sigil(general));
  return vignette(
    LANDS,
    svg("path", { d: "M104 72 210 14v122z", fill: "#fff3" }),
    LANDS.map(([, , general, x, y]) => svg("g", { transform: `translate(${x} ${y})` }, sigil(general))),
    hexes,
    [figure("Jandar", -1, 0), figure("Jandar", -0.5, -1), figure("Utgar", 0.5, 1), figure("Utgar", 1, 0)],
  );
}
