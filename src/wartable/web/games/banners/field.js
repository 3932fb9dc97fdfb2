// Puts a view of the game on the hex board.

import { hexName } from "../../boards/hex-projection.js";
import { fill, h } from "../../lib/dom.js";
import { seatName } from "../../lib/seats.js";
import { crystal, ICONS, portal, prize, rock, symbolDie } from "./art.js";
import { conditions } from "./cards.js";

/** @typedef {import("../../boards/hex.js").HexBoard} HexBoard */
/** @typedef {import("../../boards/hex.js").HexScene} HexScene */
/** @typedef {import("../../boards/hex-pieces.js").HexSpace} HexSpace */

/** @type {Record<string, string>} */
const TERRAINS = { g: "ground", w: "water", i: "ice", p: "poison", x: "obstacle" };
/** @type {Record<string, string>} */
const FLASHES = { poisoned: "Poisoned", stunned: "Stunned", cured: "Cured", defeated: "Defeated" };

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
  const markers = terrain.flatMap((kind, space) => (kind === "obstacle" ? [{ space, draw: rock }] : []));
  for (const space of view.prizes) markers.push({ space, draw: prize });
  content.portals.forEach((space, seat) => markers.push({ space, draw: (seen) => portal(seat, seen) }));
  for (const [space, { colour }] of content.crystals) {
    const held = units.some(({ at }) => at === space);
    markers.push({
      space,
      above: held,
      draw: () => crystal(colour, held ? "translate(-28 8) scale(.6)" : ""),
    });
  }
  const figures = units.flatMap((unit, id) => {
    if (unit.at === null) return [];
    const { name, emblem, hp, biome, flying } = content.cards[unit.card];
    const badges = conditions(unit);
    if (content.goals.some((goal) => goal.unit === unit.card))
      badges.push({ kind: "leader", title: "Leader", path: ICONS.leader });
    if (flying) badges.push({ kind: "flying", title: "Flies", path: ICONS.flying });
    const phase = id === view.active ? "active" : view.activated.includes(id) ? "spent" : "";
    const { at, seat, wounds } = unit;
    const colour = content.biomes[biome].colour;
    return [{ id, spaces: [at], seat, name, emblem, colour, life: hp, wounds, badges, class: phase }];
  });
  return { terrain, markers, figures };
}

/** @param {Table} table @param {HexSpace} hex @param {number} space */
export function describeHex(table, { name, level }, space) {
  /** @type {Banners.Content} */
  const content = table.content;
  const { view, players } = table.state;
  const terrain = TERRAINS[view.terrain[space]];
  const seat = content.portals.indexOf(space);
  const gem = content.crystals.find(([at]) => at === space)?.[1];
  return [
    h("b", {}, name),
    ` ${terrain}, level ${level}`,
    seat >= 0 && [" · Portal of ", seatName(seat, players[seat].name)],
    view.prizes.includes(space) && " · scores",
    terrain !== "ground" && h("small", {}, table.word(`terrain.${terrain}`)),
    gem && h("small", {}, h("b", {}, `${gem.name}. `), gem.powers?.map(({ text }) => text).join(" ")),
  ];
}

/** Show what has just happened. @param {HexBoard} board @param {Element} tray @param {TableState["view"]} view @param {GameEvent[]} fresh */
export function animate(board, tray, view, fresh) {
  for (const { key, values } of fresh) {
    const [, kind] = key.split(".");
    const { at, to, path, wounds, healed, power } = values;
    const traveller = view.units.findIndex((/** @type {Banners.Unit} */ unit) => unit.at === to);
    if (to !== undefined) board.travel(traveller, [at, ...(path ?? [to])]);
    if (wounds !== undefined) board.flash(at, wounds ? `−${wounds}` : "Unhurt", wounds ? "bad" : "");
    if (healed) board.flash(at, `+${healed}`, "good");
    if (power) board.flash(at, power);
    if (kind in FLASHES) board.flash(at, FLASHES[kind], kind === "cured" ? "good" : "bad");
    if (kind === "attacked" || kind === "special") {
      const shot = board.sight(at, values.target);
      shot.classList.add("bb-shot");
      board.layers.flashes.append(shot);
      setTimeout(() => shot.remove(), 1000);
    }
    if (kind === "defended") {
      const row = (/** @type {string} */ side, /** @type {string[]} */ faces) => [
        h("span", {}, side),
        h(
          "span",
          {},
          faces.length
            ? faces.map((face) => symbolDie(face, side === "Attack" ? "sword" : "shield"))
            : "no dice",
        ),
      ];
      fill(tray, h("div", {}, row("Attack", values.attack), row("Defense", values.defence)));
    }
  }
}
