// What is on a hex: in full for the board's corner, and in a line for a screen reader.

import { hexLabel, hexNote } from "../../boards/hex/notes.js";
import { capitalised, h } from "../../lib/dom.js";
import { conditions, translated, unitCard } from "./cards.js";
import { TERRAINS } from "./field.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/hex/pieces.js").HexSpace} HexSpace */

/** @param {Table} table @param {HexSpace} hex @param {number} space */
function survey(table, { name, level }, space) {
  /** @type {Banners.Content} */
  const content = table.content;
  const { view, players } = table.state;
  /** @type {Banners.Unit[]} */
  const units = view.units;
  const number = units.findIndex(({ at }) => at === space);
  const terrain = TERRAINS[view.terrain[space]];
  const owner = players[content.portals.indexOf(space)];
  const features = [
    owner && t("hex.portal", { player: owner.name }),
    view.prizes.includes(space) && t("hex.prize"),
    number !== view.active && view.activated.includes(number) && t("hex.activated"),
  ];
  return {
    hex: { name, level, terrain: capitalised(table.word(`surface.${terrain}`)) },
    effect: terrain !== "ground" && table.word(`terrain.${terrain}`),
    features: features.flatMap((feature) => feature || []),
    gem: content.crystals.find(([at]) => at === space)?.[1],
    unit: units[number],
  };
}

/** @param {Table} table @param {Banners.Crystal} crystal */
export function crystalText(table, { powers = [] }) {
  return powers.map(({ text }) => translated(table, text)).join(" ");
}

/** @param {Table} table @param {Banners.Unit} unit */
function whoIs(table, unit) {
  const { name, hp } = table.content.cards[unit.card];
  const who = t("hex.unit", {
    name,
    hp,
    left: hp - unit.wounds,
    player: table.state.players[unit.seat].name,
  });
  return [who, ...conditions(table.content, unit).map((state) => t(`state.${state}`))].join(", ");
}

/** @param {Table} table @param {HexSpace} place @param {number} space */
export function labelOf(table, place, space) {
  const { hex, features, gem, unit } = survey(table, place, space);
  return hexLabel(
    unit && whoIs(table, unit),
    hex,
    gem ? [...features, translated(table, gem.name)] : features,
  );
}

/** The card shows only on a narrow screen, where the panel is out of sight. @param {Table} table @param {HexSpace} place @param {number} space */
export function noteOn(table, place, space) {
  const { hex, effect, features, gem, unit } = survey(table, place, space);
  const crystal = gem && [h("b", {}, `${translated(table, gem.name)}. `), crystalText(table, gem)];
  return [
    hexNote(hex, [...features, effect, crystal]),
    unit && unitCard(table.content, unit.card, table, unit),
  ];
}
