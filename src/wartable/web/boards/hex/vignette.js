// A still picture of a few hexes and figures.

import { svg, useStyle } from "../../lib/dom.js";
import { column, token } from "./pieces.js";
import { Projection } from "./projection.js";

await useStyle(new URL("./picture.css", import.meta.url));

/** @type {Record<string, string>} */
const TERRAINS = { g: "ground", i: "ice", w: "water" };

/**
 * @param {string} viewBox @param {number} rise
 * @param {string[]} rows Of hexes such as `2g`: a level and a terrain.
 * @param {[number, number, SVGElement | {seat: number, emblem: string}][]} things Each after its column and row.
 */
export function vignette(viewBox, rise, rows, things) {
  const view = new Projection(rise, 0, false);
  const hexes = rows.map((row, r) =>
    row.split(" ").map(([level, letter], x) => ({ q: x - (r >> 1), r, level: Number(level), name: letter })),
  );
  const at = (/** @type {(typeof hexes)[0][0]} */ { q, r, level }, /** @type {SVGElement} */ drawn) =>
    svg("g", { transform: `translate(${view.at(q, r, level).join(" ")})` }, drawn);
  return svg(
    "svg",
    { class: "hex-board", viewBox, "aria-hidden": "true" },
    hexes.flat().map((hex) => at(hex, column(hex, TERRAINS[hex.name], view, 4))),
    things.map(([x, r, thing]) =>
      at(
        hexes[r][x],
        "seat" in thing ? token({ ...thing, id: 0, spaces: [], name: "" }, [[0, 0]], view) : thing,
      ),
    ),
  );
}
