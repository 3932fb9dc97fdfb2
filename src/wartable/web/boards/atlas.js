// Draws a World: its coasts, lands and routes, with nothing on them.

import { svg, useStyle } from "../lib/dom.js";
import { plates, ribbon, routeLine, tint } from "./own-map.js";
import { stretches } from "./territory/stretches.js";
import { t } from "./territory/words.js";

await useStyle(new URL("./territory.css", import.meta.url));

/** None where it would change nothing, since each transform slows the painting. @param {World} world @param {number} region */
function frameOf(world, region) {
  const frame = world.regions[region].frame.join(" ");
  return frame === "1 0 0 1 0 0" ? null : `matrix(${frame})`;
}

/** A territory's outline as a new path. @param {World} world @param {number} id @param {Record<string, any>} attributes */
export function outline(world, id, attributes = {}) {
  const land = world.territories[id];
  return svg("path", { d: land.outline, transform: frameOf(world, land.region), ...attributes });
}

/** @param {World} world @param {number} unit The size of lines and labels; 1 suits a board 2,400 wide. */
export function drawAtlas(world, unit, colour = tint) {
  const perRegion = (
    /** @type {string} */ kind,
    /** @type {(region: World["regions"][0]) => string[]} */ paths,
  ) =>
    svg(
      "g",
      { class: kind },
      world.regions.map((region, at) =>
        paths(region).map((d) => svg("path", { d, transform: frameOf(world, at), style: tinted(at) })),
      ),
    );
  // A user's whole map has a title, and a board of a user's Quadrants has none.
  const whole = Boolean(world.look?.title);
  const tinted = (/** @type {number} */ region) => ({ "--tint": colour(region) });
  const pictured = new Set(world.look?.plates.map((plate) => plate.region));
  const lands = world.territories.map(({ region }, id) =>
    outline(world, id, {
      class: pictured.has(whole ? 0 : region) ? "land on-picture" : "land",
      "data-place": id,
      style: tinted(region),
    }),
  );
  const onTop = (/** @type {World["routes"][0]} */ route) => whole || route.kind === "one-way";
  const group = svg(
    "g",
    { class: whole ? "atlas tinted" : "atlas", style: { "--unit": `${unit}px` } },
    perRegion("shallows wide", (region) => stretches(region.coast, 18 * unit)),
    perRegion("shallows", (region) => stretches(region.coast, 9 * unit)),
    plates(world),
    perRegion("lanes", (region) => [region.lanes.join("")]),
    svg(
      "g",
      { class: "lanes" },
      world.routes.map((route) => !onTop(route) && svg("path", { d: route.path })),
    ),
    svg("g", {}, lands),
    whole &&
      world.regions.length > 1 &&
      world.regions.map(({ coast }, region) => ribbon(coast, colour(region))),
    perRegion("coast", (region) => [region.coast]),
    world.routes.filter(onTop).map(({ kind, path }) => routeLine(kind, path, unit)),
  );
  return { group, lands };
}

/** At each end of a border round the back of the world, the place to which it leads. @param {World} world @param {number} unit */
export function exitsOf(world, unit) {
  /** @type {Map<string, number[]>} */
  const leads = new Map();
  for (const { exits, ends, kind } of world.routes) {
    exits
      .slice(0, kind === "one-way" ? 1 : 2)
      .forEach((exit, end) => leads.set(exit.join(), [...(leads.get(exit.join()) ?? []), ends[1 - end]]));
  }
  return [...leads].flatMap(([exit, places]) => {
    const [x, y] = exit.split(",").map(Number);
    const outside = x + (x < world.size[0] / 2 ? -36 : 36) * unit;
    return places.map((place, row) => ({ place, at: [outside, y + 38 * unit * row] }));
  });
}

/** @param {World} world @param {{place: number, at: number[]}} exit @param {number} unit */
export function exitTag(world, { place, at }, unit) {
  const { name } = world.territories[place];
  const transform = `translate(${at.join(" ")}) scale(${unit})`;
  return svg(
    "g",
    { class: "exit", "data-place": place, tip: t("exit", { name }), transform },
    svg("path", { class: "reach", d: "M-50-27H50V27H-50Z" }),
    svg("rect", { x: -33, y: -18, width: 66, height: 36, rx: 9 }),
    svg("text", { y: 7 }, `${name.slice(0, 3)}.`),
  );
}
