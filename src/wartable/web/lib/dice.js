import { svg } from "./dom.js";

/** The pips of each face, as cells of a 3 by 3 grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face @param {string} kind Classes, such as `attack-die`. */
export function die(face, kind = "") {
  const pips = PIPS[face]?.map((cell) =>
    svg("circle", { cx: 6 + 6 * (cell % 3), cy: 6 + 6 * Math.floor(cell / 3), r: 2.3 }),
  );
  return svg(
    "svg",
    { class: `die ${kind}`, viewBox: "0 0 24 24", role: "img", "aria-label": face },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    pips ?? svg("text", { x: 12, y: 18 }, face),
  );
}
