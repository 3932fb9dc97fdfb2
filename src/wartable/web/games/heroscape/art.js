// Colours, scenery and dice.

import { symbolDie } from "../../boards/hex/cards.js";
import { svg } from "../../lib/dom.js";
import { SKULL } from "./sigils.js";
import { t } from "./words.js";

/** @type {Record<string, string>} */
export const GENERAL_COLOURS = {
  Jandar: "#3f7fd0",
  Ullar: "#3d9a4b",
  Aquilla: "#b8860b",
  Einar: "#8d55c4",
  Vydar: "#77828c",
  Utgar: "#c8402f",
  Valkrill: "#6f6c22",
  Marr: "#a2561f",
};

export const GEM = "M7 5h10l4 5-9 11-9-11zM3 10h18";

export const RUNE = "M8 21V3l9 5-9 5 9 8";

/** @param {string} name Empty while it is face down. @param {number} squash */
export function glyphDisc(name, squash) {
  return svg(
    "g",
    { class: `hs-glyph ${name ? "" : "hidden"}` },
    svg("ellipse", { rx: 29, ry: 29 * squash }),
    svg("text", { y: name ? 5 : 8 }, name ? t(`glyph.${name}`) : "?"),
  );
}

export function gem() {
  return svg("path", { class: "hs-gem", d: GEM, transform: "translate(6 -4)" });
}

/** Each is a list of a colour and an outline. @type {Record<string, [string, string][]>} */
const SCENERY = {
  tree: [
    ["#54381f", "M-4 6h8v-18h-8z"],
    ["#1f5a33", "M-25-8-11-30h-8L-7-50h-6L0-74l13 24H7l12 20h-8l14 22z"],
  ],
  palm: [
    ["#7a5a30", "M-5 6Q-6-25-1-50h5Q1-25 4 6z"],
    [
      "#1c7a45",
      "M1-50q-20-6-30 12 2-26 26-19Q-10-68-22-68q18-10 24 8 8-18 25-6-14-1-20 9 22-4 24 20Q20-54 1-50z",
    ],
  ],
  boulder: [
    ["#6f6a62", "M-27 4l3-24 12-18 19 3 16 16 4 23-26 9z"],
    ["#959085", "M-24-20l12-18 19 3 5 17-15 7z"],
  ],
  ice: [
    ["#8ec6e6", "M-26 4l6-34 8 8L0-60l12 30 7-10 7 44L0 13z"],
    ["#e9f7ff", "M-12-22 0-60l2 42-6 28z"],
  ],
};

/** @param {string} kind @param {boolean} flat */
export function obstacle(kind, flat) {
  return svg(
    "g",
    { class: "hs-scenery", transform: flat && "translate(0 18) scale(.7)" },
    SCENERY[kind].map(([fill, d]) => svg("path", { fill, d })),
  );
}

/** @param {boolean} shut @param {number} life */
export function door(shut, life) {
  const planks = "M-22 10v-42a22 20 0 0 1 44 0v42zM-8 10v-60M8 10v-60M-22-8h44M-22-30h44";
  return svg(
    "g",
    { class: `hs-door ${shut ? "shut" : ""}` },
    life > 0 && svg("path", { d: planks }),
    shut && svg("text", { y: -12 }, life),
  );
}

/** From a hex's centre up to a point. @param {number[]} top */
export function ladder([x, y]) {
  const rungs = Array.from(
    { length: 7 },
    (_, rung) => `M${(x * (rung + 1)) / 8 - 7} ${(y * (rung + 1)) / 8}h14`,
  );
  return svg("path", { class: "hs-ladder", d: `M-7 0l${x} ${y}M7 0l${x} ${y}${rungs.join("")}` });
}

const SHIELD = "M5 5h14v7q0 6-7 9-7-3-7-9z";

/** @param {string} face @param {string} valkyrie The General whose initial takes the blank's place. */
export function combatDie(face, valkyrie = "") {
  const name = t(`face.${face}`);
  if (face === "skull") return symbolDie(name, SKULL, "hit");
  if (face === "shield") return symbolDie(name, SHIELD, "block");
  const initial = valkyrie && svg("text", { x: 12, y: 18, fill: GENERAL_COLOURS[valkyrie] }, valkyrie[0]);
  return symbolDie(name, "", "", initial);
}
