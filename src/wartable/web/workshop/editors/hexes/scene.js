// Turns a draft into what the hex board paints, with the games' own art.

import { hexName, STEPS } from "../../../boards/hex/projection.js";
import { crystal, portal, prize } from "../../../games/banners/art.js";
import { door, glyphDisc, ladder, obstacle } from "../../../games/heroscape/art.js";
import { svg } from "../../../lib/dom.js";
import { seatShape, seatStyle } from "../../../lib/seats.js";
import { cellOf, TERRAINS, UPPER } from "./draft.js";
import { prizes } from "./tools.js";

/** @typedef {import("../../../boards/hex.js").HexScene} HexScene */
/** @typedef {import("../../../boards/hex/pieces.js").HexSpace} HexSpace */
/** @typedef {import("../../../boards/hex/projection.js").Projection} Projection */
/** @typedef {import("./draft.js").Draft} Draft */

const RUIN_HEIGHT = 3;

/** @param {string} letter @param {Projection} view */
export function scenery(letter, view) {
  return obstacle(letter === "I" ? "ice" : TERRAINS[letter][0], view.flat);
}

/** @param {number} seat @param {Projection} view */
export function zone(seat, view) {
  return svg(
    "g",
    { class: "hx-zone", style: seatStyle(seat) },
    svg("path", { d: view.outline(0.84) }),
    svg("path", { class: "sign", d: seatShape(seat), transform: "scale(7)" }),
  );
}

/** @param {number} seat @param {Projection} view */
export function hive(seat, view) {
  return svg("path", { class: "hx-hive", style: seatStyle(seat), d: view.outline(0.7) + view.outline(0.35) });
}

/** @param {Projection} view */
export const castle = (view) => svg("path", { class: "hx-castle", d: view.outline(0.9) });
/** @param {Projection} view */
export const planks = (view) =>
  svg("path", { class: "hx-planks", d: "M-18-22v44M0-30v60M18-22v44", transform: `scale(1 ${view.squash})` });

/**
 * Every cell of the frame is a space, row by row, so that a missing hex can be painted in. Bridges follow.
 * @param {Draft} draft @param {HexSupplies} supplies @returns {{spaces: HexSpace[], scene: HexScene}}
 */
export function sceneOf(draft, supplies) {
  /** @type {HexSpace[]} */
  const spaces = [];
  /** @type {string[]} */
  const letters = [];
  const add = (/** @type {number[]} */ [column, row], /** @type {any} */ surface, upper = false) => {
    const [name, level] = [hexName(column, row) + (upper ? UPPER : ""), surface?.level ?? 0];
    spaces.push({ q: column - (row >> 1), r: row, level, name, bottom: upper ? level - 1 : undefined });
    letters.push(surface?.terrain ?? "");
  };
  draft.rows.forEach((row, r) => row.forEach((surface, column) => add([column, r], surface)));
  const bridges = new Map(Object.keys(draft.bridges).map((name, at) => [name + UPPER, spaces.length + at]));
  for (const [name, surface] of Object.entries(draft.bridges)) add(cellOf(name) ?? [], surface, true);
  const spaceOf = (/** @type {string} */ name) => {
    const [column, row] = cellOf(name) ?? [0, 0];
    return bridges.get(name) ?? row * draft.width + column;
  };

  /** @type {NonNullable<HexScene["markers"]>} */
  const markers = [];
  /** What lies under a bridge is drawn over it too. @param {string} name @param {string} look @param {(view: Projection) => SVGElement} draw */
  const put = (name, look, draw, above = bridges.has(name + UPPER)) =>
    markers.push({ space: spaceOf(name), look, draw, above });
  for (const name of bridges.keys()) put(name, "planks", planks);
  for (const name of draft.castle) put(name, "castle", castle, false);
  draft.zones.forEach((names, seat) =>
    names.forEach((name) => put(name, `zone${seat}`, (view) => zone(seat, view))),
  );
  draft.hives.forEach((names, seat) =>
    names.forEach((name) => put(name, `hive${seat}`, (view) => hive(seat, view))),
  );
  for (const name of prizes(draft)) put(name, "prize", prize);
  for (const [name, kind] of Object.entries(draft.glyphs))
    put(
      name,
      "glyph",
      (view) => glyphDisc(Object.hasOwn(supplies.glyphs, kind) ? kind : "", view.squash),
      true,
    );
  draft.portals.forEach((name, seat) => put(name, "portal", (view) => portal(seat, view), true));
  const colours = new Map(Object.entries(supplies.crystals).map(([kind, { colour }]) => [kind, colour]));
  for (const [name, kind] of Object.entries(draft.crystals))
    put(name, "crystal", () => crystal(colours.get(kind)), true);
  for (const name of draft.doors) put(name, "door", () => door(false, 1));
  for (const ends of draft.ladders) {
    const climb = (/** @type {Projection} */ view) => {
      const [foot, top] = ends
        .map((end) => spaces[spaceOf(end)])
        .map(({ q, r, level }) => view.at(q, r, level));
      return ladder([0.75 * (top[0] - foot[0]), top[1] - foot[1] || -12]);
    };
    put(ends[0], "ladder", climb, true);
  }
  letters.forEach((letter, space) => {
    if (TERRAINS[letter]?.[1]) markers.push({ space, look: letter, draw: (view) => scenery(letter, view) });
  });
  const walls = draft.ruins.flatMap((ends) => {
    const [low, high] = ends.map(spaceOf).sort((a, b) => spaces[a].level - spaces[b].level || a - b);
    const step = [spaces[low].q - spaces[high].q, spaces[low].r - spaces[high].r].join();
    const direction = STEPS.findIndex((way) => way.join() === step);
    return direction < 0 ? [] : [{ space: high, direction, height: RUIN_HEIGHT }];
  });
  const terrain = letters.map((letter) => TERRAINS[letter]?.[0] ?? "none");
  return { spaces, scene: { terrain, figures: [], markers, walls } };
}
