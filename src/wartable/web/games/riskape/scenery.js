// What makes the map Valhalla: each territory's kind of land, the bridges, and the title.

import { svg } from "../../lib/dom.js";

const REEDS = "m-12 6h24m-12 0v-15m-6 15l-3-11m15 11l3-11";
/** A small drawing for each kind of land, relative to its place. @type {Record<string, string>} */
const MARKS = {
  plains: "m-5 4l-2-7m7 7v-9m5 9l2-7",
  forest: "m0 12v-6h-9l9-20 9 20h-9",
  hills: "m-18 8l13-20 8 12 5-6 10 14",
  tundra: "m-7 0h14m-10.5-6l7 12m0-12l-7 12",
  swamp: REEDS,
  marr: REEDS,
  jungle: "m0 12q3-10 0-18m0 0q-8-6-13 2m13-2q8-6 13 2m-13-2q-2-8-8-8m8 8q2-8 8-8",
  volcanic: "m-17 10l12-18h10l12 18m-17-22q-5-5 0-9",
  wasteland: "m-15 4q8-10 16 0m-3-3q8-7 16 3",
};
const SPACING = 50;

/** Marks on a staggered grid, clear of the borders and of the counter. @param {any} content @param {number} id */
function landMarks(content, id) {
  const { outline, capital } = content.territories[id];
  const [shape, canvas] = [new Path2D(outline), document.createElement("canvas").getContext("2d")];
  const inside = (/** @type {number} */ x, /** @type {number} */ y) =>
    [-22, 22].every((dx) => [-20, 18].every((dy) => canvas?.isPointInPath(shape, x + dx, y + dy)));
  let d = "";
  for (let row = -5; row <= 5; row++) {
    for (let column = -9; column <= 9; column++) {
      const across = Math.round(
        (column + (row % 2) / 2) * SPACING * 1.15 + 11 * Math.sin(7 * row + 13 * column + id),
      );
      const down = Math.round(row * SPACING * 0.85 + 9 * Math.sin(11 * row + 5 * column));
      const clear = Math.abs(across) > 95 || down < -50 || down > 85;
      const [x, y] = [capital[0] + across, capital[1] + down];
      if (clear && inside(x, y)) d += `M${x} ${y}${MARKS[content.lands[id]] ?? ""}`;
    }
  }
  return svg("path", { d });
}

/** @param {World & {lands: string[]}} content */
export function scenery(content) {
  if (content.look?.plates.length) return null;
  const bridges = content.routes.filter((route) => route.kind === "land");
  const [x, y] = content.regions[0].label;
  return svg(
    "g",
    { class: "rs-scenery", "aria-hidden": "true" },
    svg(
      "g",
      { class: "rs-land-marks" },
      content.territories.map((_, id) => landMarks(content, id)),
    ),
    bridges.map(({ path }) => [
      svg("path", { class: "bridge", d: path }),
      svg("path", { class: "planks", d: path }),
    ]),
    !content.look && svg("text", { class: "map-title", x, y }, content.regions[0].name),
  );
}
