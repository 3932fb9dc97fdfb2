// What RisiKo adds to the territory board: seams, Quadrants' names, points and Production Centres.

import { continentLabel } from "../../boards/own-map.js";
import { h, svg } from "../../lib/dom.js";
import { seatShape, seatStyle } from "../../lib/seats.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/territory.js").TerritoryBoard} Board */

const SIDE = 800;
const FACTORY = "M-17 14V-4l10-7v7l10-7v7h4v-13h8v31z";

/** What never changes. @param {Board} board @param {any} view */
export function scenery(board, view) {
  const { size, territories, look } = board.world;
  const [width, height] = size;
  let seams = "";
  for (let x = SIDE; x < width; x += SIDE) seams += `M${x} 0V${height}`;
  for (let y = SIDE; y < height; y += SIDE) seams += `M0 ${y}H${width}`;
  return svg(
    "g",
    { "aria-hidden": "true" },
    !look?.title && svg("path", { class: "seams", d: seams }),
    view.goals.points !== null &&
      territories.map(({ value }, id) =>
        board.at(id, { class: "points" }, svg("text", { x: 36, y: -6 }, `★${value}`)),
      ),
  );
}

/** @param {Board} board @param {number[]} places */
export function centres(board, places) {
  const transform = "translate(-62 -4) scale(1.4)";
  return places.map((id) => board.at(id, { class: "centre" }, svg("path", { d: FACTORY, transform })));
}

/** Each Quadrant's name and bonus, in its holder's colour and with his mark. @param {World} world @param {number[][]} held Each seat's Quadrants. */
export function quadrantLabels(world, held) {
  return world.regions.map(({ name, bonus, label, frame }, region) => {
    const holder = held.findIndex((quadrants) => quadrants.includes(region));
    if (world.look?.title) return continentLabel(world, region, holder, world.look.unit);
    const points = world.territories.reduce(
      (sum, land) => sum + (land.region === region ? land.value : 0),
      0,
    );
    return svg(
      "g",
      {
        class: holder < 0 ? "quadrant-label" : "quadrant-label held",
        transform: `translate(${label.join(" ")}) rotate(${frame[0] ? 0 : -90})`,
        style: seatStyle(holder),
        tip: t("quadrant.tip", { name, bonus, points }),
      },
      svg("rect", { x: -88, y: -24, width: 176, height: 48, rx: 24 }),
      holder >= 0 && svg("path", { d: seatShape(holder), transform: "translate(0 -30) scale(13)" }),
      svg("text", { y: 11 }, `${name} +${bonus}`),
    );
  });
}

/** @param {Table} table @param {number} id */
export function describe({ content, state: { view } }, id) {
  const { abbreviation, value } = content.territories[id];
  return [
    abbreviation && ` (${abbreviation})`,
    view.goals.points !== null && h("small", {}, t("worth", { n: value })),
    view.centres.includes(id) && h("small", {}, t("centre")),
  ];
}
