// Puts a view of the game on the hex board.

import { hexName } from "../../boards/hex/projection.js";
import { crystal, ICONS, portal, prize, rock } from "./art.js";
import { conditions } from "./cards.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/hex.js").HexBoard} HexBoard */
/** @typedef {import("../../boards/hex.js").HexScene} HexScene */
/** @typedef {import("../../boards/hex/pieces.js").HexSpace} HexSpace */

/** @type {Record<string, string>} */
export const TERRAINS = { g: "ground", w: "water", i: "ice", p: "poison", x: "obstacle" };
const FLASHED = ["poisoned", "stunned", "cured", "defeated"];

/** @param {Banners.Content} content @returns {HexSpace[]} */
export function spacesOf({ hexes, levels }) {
  return hexes.map(([q, r], space) => ({
    q,
    r,
    level: levels[space],
    name: hexName(q + (r >> 1), r),
  }));
}

/** @param {Banners.Content} content @param {TableState["view"]} view @returns {HexScene} */
export function scene(content, view) {
  /** @type {Banners.Unit[]} */
  const units = view.units;
  const terrain = [...view.terrain].map((letter) => TERRAINS[letter]);
  /** @type {NonNullable<HexScene["markers"]>} */
  const markers = terrain.flatMap((kind, space) =>
    kind === "obstacle" ? [{ space, look: "rock", draw: rock }] : [],
  );
  for (const space of view.prizes) markers.push({ space, look: "prize", draw: prize });
  content.portals.forEach((space, seat) =>
    markers.push({ space, look: "portal", draw: (seen) => portal(seat, seen) }),
  );
  for (const [space, { colour }] of content.crystals) {
    const held = units.some(({ at }) => at === space);
    markers.push({
      space,
      look: "crystal",
      above: held,
      foremost: true,
      draw: () => crystal(colour, held ? "translate(-28 8) scale(.6)" : ""),
    });
  }
  const figures = units.flatMap((unit, id) => {
    if (unit.at === null) return [];
    const { name, emblem, hp, biome, flying } = content.cards[unit.card];
    const badges = [...conditions(content, unit), ...(flying ? ["flying"] : [])].map((kind) => ({
      kind,
      path: ICONS[kind],
    }));
    const phase = id === view.active ? "active" : view.activated.includes(id) ? "spent" : "";
    const { at, seat, wounds } = unit;
    const colour = content.biomes[biome].colour;
    return [{ id, spaces: [at], seat, name, emblem, colour, life: hp, wounds, badges, class: phase }];
  });
  return { terrain, markers, figures };
}

/** Show what has just happened. @param {HexBoard} board @param {Table} table @param {GameEvent[]} fresh */
export function animate(board, table, fresh) {
  const { overlays, tray } = board;
  for (const { key, values, parts } of fresh) {
    const [, kind] = key.split(".");
    const { at, to, path, wounds, healed, power } = values;
    const traveller = table.state.view.units.findIndex((/** @type {Banners.Unit} */ unit) => unit.at === to);
    if (to !== undefined) board.travel(traveller, [at, ...(path ?? [to])]);
    if (wounds !== undefined)
      overlays.flash(at, wounds ? `−${wounds}` : t("flash.unhurt"), wounds ? "bad" : "");
    if (healed) overlays.flash(at, `+${healed}`, "good");
    if (power) overlays.flash(at, power);
    if (FLASHED.includes(kind)) overlays.flash(at, t(`flash.${kind}`), kind === "cured" ? "good" : "bad");
    if (kind === "attacked" || kind === "special") {
      overlays.shot(at, values.target);
      tray.clear();
    }
    if (["attacked", "special", "defended"].includes(kind)) tray.add(table.words(parts));
  }
}
