// What lies off the map: fled units, stockpiles and discards. And the key to the pieces.

import { closeButton, dialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { cardName, title } from "./cards.js";
import { translated } from "./names.js";
import { battleDie, faceLines, FACTIONS, line, token, unitTip } from "./pieces.js";
import { t } from "./words.js";

/** @param {Table} table @param {string} faction */
function factionToken(table, faction) {
  return token(faction, { label: table.word(`faction.${faction}`), tip: unitTip(table, faction) });
}

/** @param {Table} table */
export function reserves(table) {
  const { factions, invasions } = table.state.view;
  const heads = FACTIONS.map((faction) => h("th", { scope: "col" }, factionToken(table, faction)));
  const lines = ["fled", "stock", "cards"].map((field) =>
    h(
      "tr",
      { tip: t(`reserve.${field}.tip`) },
      h("th", { scope: "row" }, t(`reserve.${field}`)),
      FACTIONS.map((faction) => h("td", {}, factions[faction][field])),
    ),
  );
  return [
    h("table", { class: "vk-reserves" }, h("tr", {}, h("td"), heads), lines),
    h("small", {}, t("invasions", { n: invasions })),
  ];
}

/** @param {Table} table */
export function discards(table) {
  const piles = FACTIONS.map((faction) => {
    /** @type {string[]} */
    const ids = table.state.view.factions[faction].discards;
    const names = ids
      .map((id) => title(table.content.box.cards[id]))
      .map((name, at) => [at > 0 && ", ", cardName(table, name, translated(table, "card", name))]);
    return ids.length > 0 && line(factionToken(table, faction), names);
  });
  return piles.some(Boolean) ? piles : h("small", {}, t("discards.none"));
}

/** Every unit's die, and a button for what the faces and the tiles in play mean. @param {Table} table */
export function key(table) {
  const { churches, ships } = table.state.view.modules;
  const tiles = [
    "city",
    "swamp",
    ...(churches ? ["church", "fort", "settlement"] : []),
    ...(ships ? ["ship"] : []),
  ];
  const units = Object.entries(table.content.box.units).map(([kind, { dice, faces }]) =>
    h(
      "p",
      { class: "vk-key" },
      line(token(kind), [table.word(`faction.${kind}`), h("small", {}, t("key.dice", { n: dice }))]),
      faces.map((/** @type {string} */ face) => battleDie(table, [kind, face])),
    ),
  );
  const explain = () => {
    const lines = [faceLines(), tiles.map((kind) => line(token(kind), t(`tile.${kind}`)))];
    dialog(t("key.more"), [lines, h("footer", {}, closeButton())], "vk-meanings");
  };
  return [units, button(t("key.more"), explain, { class: "vk-more" })];
}
