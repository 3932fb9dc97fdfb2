// The parts of the map that never change: seas, lands abroad, and the borders that an owner has redrawn.

import { outline } from "../../boards/atlas.js";
import { svg } from "../../lib/dom.js";
import { translated } from "./names.js";

const WAVE = "q11-14 22 0t22 0 22 0";

/** A border that is not played: one shire's outline, where it runs along the other's. @param {World} world @param {number[]} ends */
function wall(world, [one, other]) {
  const id = `vk-wall-${one}-${other}`;
  return [
    svg("mask", { id }, outline(world, other, { class: "vk-wall-mask" })),
    outline(world, one, { class: "vk-wall", mask: `url(#${id})` }),
  ];
}

/** What lies under England. It reaches beyond the map's frame. @param {Table} table */
export function backdrop({ content }) {
  const tile = { patternUnits: "userSpaceOnUse" };
  const [width, height] = content.size;
  return svg(
    "g",
    {},
    svg(
      "pattern",
      { id: "vk-waves", width: 380, height: 260, ...tile },
      svg("path", { class: "vk-wave", d: `M20 50${WAVE}M48 72${WAVE}M220 190${WAVE}` }),
    ),
    svg(
      "pattern",
      { id: "vk-hatch", width: 22, height: 22, patternTransform: "rotate(45)", ...tile },
      svg("path", { class: "vk-stripe", d: "M0 0h7v22H0z" }),
    ),
    svg("rect", { x: -width, y: -height, width: 3 * width, height: 3 * height, fill: "url(#vk-waves)" }),
    svg("path", { class: "vk-abroad", d: content.scenery.abroad }),
  );
}

/** What lies over it. @param {Table} table */
export function markings(table) {
  const { scenery, routes, walls } = table.content;
  return [
    routes.map((/** @type {any} */ { path }) => svg("path", { class: "vk-road", d: path })),
    walls.map((/** @type {number[]} */ ends) => wall(table.content, ends)),
    Object.entries(scenery.seas).map(([name, [x, y]]) =>
      svg("text", { class: "vk-sea", x, y, "aria-hidden": "true" }, translated(table, "sea", name)),
    ),
  ];
}
