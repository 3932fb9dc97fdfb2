// Draws the things of a hex board, each about its own origin: a column, a wall and a figure.

import { svg } from "../../lib/dom.js";
import { seatShape, seatStyle } from "../../lib/seats.js";
import { face, STEPS, through } from "./projection.js";

/** @typedef {import("./projection.js").Projection} Projection */

/**
 * @typedef {object} HexSpace A surface on which a figure can stand. Its index is its place.
 * @property {number} q
 * @property {number} r
 * @property {number} level
 * @property {string} name
 * @property {number} [bottom] The level at which its column starts, if it overhangs.
 */

/**
 * @typedef {object} HexFigure
 * @property {number | string} id The same from one painting to the next, so that it can travel.
 * @property {number[]} spaces One, or all that it covers. A click on it is a click on the first.
 * @property {number} seat
 * @property {string} name
 * @property {string} [emblem] A path, stroked in a box of 24 by 24. Without it, the name's initials show.
 * @property {string} [colour] That of the rim of its base.
 * @property {number} [life] With `wounds`, drawn as a bar.
 * @property {number} [wounds]
 * @property {{kind: string, path: string}[]} [badges] Paths as for emblems.
 * @property {string} [class] Such as `active` or `spent`.
 */

/** The thickness of the board under level 0. */
export const SLAB = 9;
const RETICLE = "M-31-15v-16h16M15-31h16v16M31 15v16H15M-15 31h-16V15";

/** Marks on the top of a hex, so that terrains differ without colour too. @type {Record<string, string>} */
const TEXTURES = {
  water: "M-22-8q5-6 11 0t11 0M-2 12q5-6 11 0t11 0",
  ice: "M-20 4l16-16M-10 14 14-10M6 16l12-12",
  poison: "M-16-4a5 5 0 1 0 .1 0M10-16a3.5 3.5 0 1 0 .1 0M8 6a6 6 0 1 0 .1 0",
  lava: "M-22 0l12-8 8 10 12-10 12 6M-2 2l-2 14",
};

const TUFTS = [
  "M-22 9l-2-6m5 6v-8m3 8 3-5",
  "M14 16l-2-5m5 5 1-7m2 7 3-4",
  "M17-3l-2-5m5 5 2-6M-15 17l-1-5m4 5 2-5",
];
const GRASSY = ["ground", "grass", "swamp"];

/** @param {HexSpace} space @param {string} terrain @param {Projection} view @param {number} highest */
export function column(space, terrain, view, highest, numbered = space.level !== 0) {
  const { q, r, level, bottom } = space;
  const depth = (level - (bottom ?? 0)) * view.rise + (bottom === undefined ? SLAB : 0);
  const facing = view.flat ? [] : [...STEPS.keys()].filter((way) => view.step(way)[1] > 1);
  const seams = Array.from({ length: view.rise >= 5 ? level - (bottom ?? 0) : 0 }, (_, below) =>
    facing.map((way) => through(view.edge(way).map(([x, y]) => [x, y + (below + 1) * view.rise]))),
  );
  // No two neighbours look quite alike, and each hex looks the same every time.
  const grain = Math.floor(Math.abs(Math.sin(12.99 * q + 78.23 * r)) * 4375) % 9;
  const tuft = GRASSY.includes(terrain) && TUFTS[grain];
  const texture = TEXTURES[terrain] ?? tuft;
  return svg(
    "g",
    {
      class: `hex terrain-${terrain}`,
      style: { "--height": level / Math.max(3, highest), "--grain": grain % 4 },
    },
    facing.map((way) =>
      svg("path", {
        class: `hex-side ${view.step(way)[0] > 1 ? "right" : ""}`,
        d: face(view.edge(way), depth),
      }),
    ),
    seams.length > 0 && svg("path", { class: "hex-seams", d: seams.flat().join("") }),
    svg("path", { class: "hex-top", d: view.outline() }),
    texture &&
      svg("path", {
        class: tuft ? "hex-tuft" : "hex-texture",
        d: texture,
        transform: `scale(1 ${view.squash})`,
      }),
    numbered && svg("text", { class: "hex-level", y: 5 - 21 * view.squash, "aria-hidden": "true" }, level),
  );
}

/** What marks a hex that is lit. A risk has a shape of its own. @param {string} lit @param {Projection} view */
export function light(lit, view) {
  const dot = lit === "risky" ? "M0-8 8 6h-16z" : "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
  return svg(
    "g",
    {},
    svg("path", { class: "hex-light", d: view.outline(0.88) }),
    svg("path", { class: "hex-dot", d: dot, transform: `scale(1 ${view.squash})` }),
  );
}

/** The edges of a hex at which the ground drops. @param {number[]} directions @param {Projection} view */
export function brink(directions, view) {
  return svg("path", { class: "hex-brink", d: directions.map((way) => through(view.edge(way))).join("") });
}

/** A wall along an edge, so many levels high. @param {number} direction @param {number} height @param {Projection} view */
export function wall(direction, height, view) {
  const edge = view.edge(direction);
  const course = (/** @type {number} */ level) => through(edge.map(([x, y]) => [x, y - level * view.rise]));
  const courses = Array.from({ length: view.rise >= 5 ? height : 0 }, (_, level) => course(level));
  return svg(
    "g",
    {},
    svg("path", { class: "hex-wall", d: face(edge, -height * view.rise) }),
    svg("path", { class: "hex-courses", d: courses.join("") }),
    svg("path", { class: "hex-coping", d: course(height) }),
  );
}

/** A stroked drawing of 24 by 24, centred and scaled. @param {string} d @param {number} scale */
function glyph(d, scale) {
  return svg("path", { class: "hex-glyph", d, transform: `scale(${scale}) translate(-12 -12)` });
}

/** @param {string} name */
export function initials(name) {
  return name
    .split(/\s+/, 2)
    .map((word) => [...word][0])
    .join("");
}

/** @param {HexFigure} figure @param {number[][]} feet Its hexes' centres. @param {Projection} view */
export function token(figure, feet, view) {
  const { seat, name, emblem, colour, life, wounds = 0, badges = [] } = figure;
  const ground = through([...feet, feet[0]].map(([x, y]) => [x, y / view.squash]));
  const flatten = `scale(1 ${view.squash})`;
  return svg(
    "g",
    { class: `hex-figure ${figure.class ?? ""}`, style: { ...seatStyle(seat), "--rim": colour ?? "#111" } },
    svg("path", { class: "hex-rim", d: ground, transform: flatten }),
    svg("path", { class: "hex-base", d: ground, transform: flatten }),
    svg(
      "g",
      { transform: `translate(0 ${view.flat ? -2 : -13})` },
      svg("path", { class: "hex-reticle", d: RETICLE }),
      svg("path", { class: "hex-token", d: seatShape(seat), transform: "scale(22)" }),
      emblem ? glyph(emblem, 1.3) : svg("text", { class: "hex-initials", y: 7 }, initials(name)),
      life !== undefined && lifeBar(life, wounds),
      badges.map(({ kind, path }, index) =>
        svg(
          "g",
          {
            class: `hex-badge ${kind}`,
            transform: `translate(${index % 2 ? -22 : 22} ${19 * (index >> 1) - 17})`,
          },
          svg("circle", { r: 10 }),
          glyph(path, 0.66),
        ),
      ),
    ),
  );
}

/** @param {number} life @param {number} wounds */
function lifeBar(life, wounds) {
  const width = Math.min(9, 54 / life);
  return svg(
    "g",
    { class: "hex-life", transform: `translate(${(-width * life) / 2} 20)` },
    Array.from({ length: life }, (_, point) =>
      svg("rect", { class: point >= life - wounds && "lost", x: point * width, width, height: 8, rx: 2 }),
    ),
  );
}
