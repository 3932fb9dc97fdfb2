// Turns a battle's view into what the hex board paints.

import { svg } from "../../lib/dom.js";
import { seatStyle } from "../../lib/seats.js";
import { door, GEM, gem, GENERAL_COLOURS, glyphDisc, ladder, obstacle, RUNE } from "./art.js";
import { emblemOf } from "./sigils.js";

/** @typedef {import("../../boards/hex.js").HexScene} HexScene */
/** @typedef {import("../../boards/hex/projection.js").Projection} Projection */

/** The table's seat that plays a side. @param {HsView} view @param {number} side */
export function seatOf(view, side) {
  return view.sides?.[side] ?? side;
}

/** @param {HsView} view @param {number} space */
export function figureOn(view, space) {
  const figure = view.stances.findIndex((stance) => stance.includes(space));
  const unit = view.units.find(({ figures }) => figures.includes(figure));
  return unit && { figure, unit };
}

/** Nearest to an enemy first, since a screen too small for all of them shows the first.
 * @param {HsView} view @param {import("../../boards/hex.js").HexBoard} board @param {number[]} spaces */
export function frontFirst({ units, stances, seat }, board, spaces) {
  const foes = units
    .flatMap(({ side, figures }) => (side === seat ? [] : figures))
    .flatMap((figure) => stances[figure].map((space) => board.centre(space)));
  const gaps = spaces.map((space) => {
    const [x, y] = board.centre(space);
    return { space, gap: Math.min(...foes.map((foe) => Math.hypot(foe[0] - x, foe[1] - y))) };
  });
  return gaps.sort((one, other) => one.gap - other.gap).map(({ space }) => space);
}

/** @param {HsView["field"]} field */
export function spacesOf({ spaces, bridges }) {
  return spaces.map(([q, r, level, name], space) => ({
    q,
    r,
    level,
    name,
    bottom: bridges.includes(space) ? level - 1 : undefined,
  }));
}

/** @param {HsView} view @returns {HexScene["figures"]} */
function figuresOf(view) {
  const { acting, stances, wounds, treasures, glyphs } = view;
  const done = view.stage === "hex-move" ? acting.moved : view.stage === "hex-attack" ? acting.attacked : [];
  return view.units.flatMap(({ card, side, figures }) =>
    figures
      .filter((figure) => stances[figure].length)
      .map((figure) => ({
        id: figure,
        spaces: stances[figure],
        seat: seatOf(view, side),
        name: card.name,
        emblem: emblemOf(card),
        colour: GENERAL_COLOURS[card.general],
        life: card.life > 1 ? card.life : undefined,
        wounds: wounds[figure],
        badges: [
          ...treasures
            .filter(({ bearer }) => bearer === figure)
            .map(() => ({ kind: "hs-treasure", path: GEM })),
          ...glyphs
            .filter(([space]) => stances[figure].includes(space))
            .map(() => ({ kind: "hs-rune", path: RUNE })),
        ],
        class: figure === acting.figure ? "active" : done.includes(figure) ? "spent" : "",
      })),
  );
}

/** @param {HsView} view @returns {HexScene} */
export function sceneOf(view) {
  const { field } = view;
  /** @type {NonNullable<HexScene["markers"]>} */
  const markers = [];
  const mark = (
    /** @type {number} */ space,
    /** @type {string} */ look,
    /** @type {(seen: Projection) => SVGElement} */ draw,
    above = false,
  ) => markers.push({ space, look, draw, above, foremost: look === "gem" });
  if (!view.round && view.format === "standard") {
    field.zones.forEach((zone, side) => {
      const style = seatStyle(seatOf(view, side));
      for (const space of zone)
        mark(space, `zone ${side}`, (seen) => svg("path", { class: "hs-zone", style, d: seen.outline(0.8) }));
    });
  }
  for (const [space, kind] of field.obstacles) mark(space, kind, (seen) => obstacle(kind, seen.flat));
  for (const [space, name] of view.glyphs)
    mark(space, `glyph ${name}`, (seen) => glyphDisc(name, seen.squash));
  for (const { space, shut, life } of view.doors) mark(space, `door ${life}`, () => door(shut, life), shut);
  for (const { space } of view.treasures) if (space >= 0) mark(space, "gem", gem, true);
  for (const ends of field.ladders) {
    const climb = (/** @type {Projection} */ seen) => {
      const [foot, top] = ends.map((end) => field.spaces[end]).map(([q, r, level]) => seen.at(q, r, level));
      return ladder([0.75 * (top[0] - foot[0]), top[1] - foot[1]]);
    };
    mark(ends[0], "ladder", climb, true);
  }
  return {
    terrain: field.spaces.map((space) => space[4]),
    figures: figuresOf(view),
    markers,
    walls: field.walls.map(([space, direction, height]) => ({ space, direction, height })),
  };
}
