// The words for a tool, and for what is on a hex.

import { capitalised, h } from "../../../lib/dom.js";
import { TERRAINS, UPPER } from "./draft.js";
import { prizes } from "./tools.js";
import { t } from "./words.js";

const PLAIN = "grsnm";

/** @param {string} tool */
export function toolName(tool) {
  return tool in TERRAINS ? t(`terrain.${TERRAINS[tool][0]}`) : t(`tool.${tool}`);
}

/** @param {string} tool */
export function toolHint(tool) {
  if (!(tool in TERRAINS)) return t(`tool.${tool}.hint`);
  const [name, under] = TERRAINS[tool];
  return t(`about.${under ? "obstacle" : PLAIN.includes(tool) ? "plain" : name}`);
}

/** @param {string} kind @param {HexSupplies} supplies */
export function glyphName(kind, { glyphs }) {
  return Object.hasOwn(glyphs, kind) ? `${capitalised(kind)}: ${glyphs[kind]}` : t("glyph.face-down");
}

/** @param {string} kind @param {HexSupplies} supplies */
export function crystalName(kind, { crystals }) {
  return Object.hasOwn(crystals, kind) ? `${crystals[kind].name}: ${crystals[kind].text}` : t("tool.crystal");
}

/** A surface, and all that lies on it. @param {import("./draft.js").Draft} draft @param {string} place @param {HexSupplies} supplies */
export function described(draft, place, supplies) {
  const surface = draft.surface(place);
  const name = h("b", {}, place.endsWith(UPPER) ? t("hex.bridge", { name: place.slice(0, -1) }) : place);
  if (!surface) return t.parts("hex.none", { name });
  const seated = (/** @type {string} */ tool, /** @type {string[][]} */ groups) =>
    groups.map(
      (names, seat) => names.includes(place) && t("hex.seated", { thing: toolName(tool), n: seat + 1 }),
    );
  const lists = {
    castle: draft.castle,
    door: draft.doors,
    ruin: draft.ruins.flat(),
    ladder: draft.ladders.flat(),
    prize: prizes(draft),
  };
  const portals = draft.portals.map((portal) => [portal]);
  const things = [
    ...seated("zone", draft.zones),
    ...seated("hive", draft.hives),
    ...seated("portal", portals),
    place in draft.glyphs && `${toolName("glyph")} · ${glyphName(draft.glyphs[place], supplies)}`,
    place in draft.crystals && crystalName(draft.crystals[place], supplies),
    ...Object.entries(lists).map(([tool, names]) => names.includes(place) && toolName(tool)),
  ];
  return [
    h("div", {}, t.parts("hex", { name, terrain: toolName(surface.terrain), level: surface.level })),
    things.map((thing) => thing && h("div", {}, thing)),
  ];
}
