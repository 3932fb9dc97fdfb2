// What stands in a shire, as plain data and in words.

import { h } from "../../lib/dom.js";
import { leaderName, seaNames, shireName, troopsText } from "./names.js";
import { ALLIES, FACTIONS, line, token } from "./pieces.js";
import { t } from "./words.js";

/** @typedef {ReturnType<typeof contents>} Contents */

/** @param {any} view @param {number} id @returns {{kind: string, card?: string}[]} */
function tiles({ modules, barred }, id) {
  /** @type {Record<string, number[] | undefined>} */
  const plain = {
    church: modules.churches?.standing,
    fort: modules.churches?.forts,
    settlement: modules.churches?.settlements,
    ship: modules.ships?.shires,
    barred,
  };
  /** @type {{sites: [string, number][], relics: {name: string, shire: number}[]}} */
  const { sites, relics } = modules.relics ?? { sites: [], relics: [] };
  return [
    ...Object.keys(plain).flatMap((kind) => (plain[kind]?.includes(id) ? [{ kind }] : [])),
    ...sites.filter(([, shire]) => shire === id).map(([card]) => ({ kind: "site", card })),
    ...relics.filter(({ shire }) => shire === id).map(({ name }) => ({ kind: "relic", card: name })),
  ];
}

/** @param {any} view @param {number} id */
export function contents(view, id) {
  return {
    /** @type {string} */
    side: view.control[id],
    leaders: Object.keys(view.leaders).filter((leader) => view.leaders[leader] === id),
    armies: FACTIONS.filter((faction) => view.units[faction][id]).map((faction) => ({
      faction,
      n: view.units[faction][id],
      spent: view.spent[faction][id],
    })),
    tiles: tiles(view, id),
  };
}

/** @param {Table} table @param {number} id @param {Contents} contents */
export function shireLabel(table, id, { leaders, armies }) {
  const forces = [
    ...leaders.map((leader) => leaderName(table, leader)),
    ...armies.map(({ faction, n }) => t(`units.${faction}`, { n })),
  ];
  return [shireName(table, id), forces.join(", ")].filter(Boolean).join(": ");
}

/** The lines of the note on a shire. @param {Table} table @param {number} id */
export function shireNote(table, id) {
  const { city, swamp, seas = [], marks = [0, 0] } = Object.values(table.content.box.shires)[id];
  const { side, leaders, armies, tiles } = contents(table.state.view, id);
  const facts = [
    city ? t(`shire.city.${side}`) : side === "vikings" && t("shire.held"),
    seas.length && t("shire.coast", { seas: seaNames(table, seas) }),
    marks[0] + marks[1] && t("shire.raises", { units: troopsText(ALLIES.english, marks) }),
  ];
  return [
    h("small", {}, facts.filter(Boolean).join(" · ")),
    swamp && line(token("swamp"), t("tile.swamp")),
    leaders.map((leader) => line(token("command"), leaderName(table, leader))),
    armies.map(({ faction, n, spent }) => {
      const units = t(`units.${faction}`, { n });
      return line(token(faction), spent ? t("shire.moved", { units, n: spent }) : units);
    }),
    tiles.map(({ kind, card }) =>
      line(
        token(kind),
        card ? `${table.word(`card.${card}`)}: ${table.word(`card.${card}.text`)}` : t(`tile.${kind}`),
      ),
    ),
  ];
}
