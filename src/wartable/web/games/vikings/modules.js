// What the Viking Age modules put beside the map.

import { h } from "../../lib/dom.js";
import { explained } from "./cards.js";
import { leaderName, shireName, translated } from "./names.js";
import { ALLIES, line, token } from "./pieces.js";
import { t } from "./words.js";

/** Who has how many of its cities, and what it gives each side. @param {Table} table @param {any} card */
export function kingdomTip(table, { name, needed, cities }) {
  const powers = Object.keys(ALLIES).map(
    (side) => `${table.word(`side.${side}`)}: ${table.word(`kingdom.${name}.${side}`)}`,
  );
  return [t("kingdom.cities", { needed, ...cities }), ...powers].join("\n");
}

/** @param {Table} table @param {any} card @param {number} at */
function kingdomCard(table, card, at) {
  const { name, holder, needed, cities } = card;
  return h(
    "div",
    { class: `vk-kingdom-${at}`, "data-side": holder, tip: kingdomTip(table, card), tabindex: 0 },
    h("b", {}, `${name}: ${holder ? table.word(`side.${holder}`) : t("kingdom.nobody")}`),
    h(
      "small",
      {},
      holder ? table.word(`kingdom.${name}.${holder}`) : t("kingdom.cities", { needed, ...cities }),
    ),
  );
}

/** @param {Table} table @param {string} side @param {string} id */
export function legendName(table, side, id) {
  return translated(table, "legend", table.content.box.modules.legends[side][id].name);
}

/** @param {Table} table @param {any} card A Legend. */
function deed(table, card) {
  const worded = (/** @type {string} */ field) =>
    [card[field] ?? 0].flat().map((value) => translated(table, "sea", value));
  return table.word(`deed.${card.deed}`).replace(/{(\w+)}/g, (_, field) => worded(field).join(", "));
}

/** A Legend in a message. @param {Table} table @param {string} name As in the box. @param {string} text */
export function namedLegend(table, name, text) {
  const cards = Object.values(table.content.box.modules.legends).flatMap((deck) => Object.values(deck));
  const card = cards.find((one) => one.name === name);
  return explained(text, card ? deed(table, card) : null);
}

/** @param {Table} table */
export function legendLines(table) {
  /** @type {{quests: any[], met: Record<string, string[]>}} */
  const { quests, met } = table.state.view.modules.legends;
  /** @param {string} kind @param {string} whose @param {string} side @param {string | null} id */
  const legend = (kind, whose, side, id) => {
    if (!id) return line(token(kind), `${whose}: ${t("legend.secret")}`);
    const text = h("small", {}, deed(table, table.content.box.modules.legends[side][id]));
    return line(token(kind), [`${whose}: `, h("b", {}, legendName(table, side, id)), text]);
  };
  const lines = [
    ...quests.map(({ side, leader, card }) =>
      leader
        ? legend("command", leaderName(table, leader), side, card)
        : legend("housecarl", table.word(`side.${side}`), side, card),
    ),
    ...Object.entries(met).flatMap(([side, cards]) =>
      cards.map((card) => legend("legend", t(`legend.met.${side}`), side, card)),
    ),
  ];
  return lines.length ? lines : h("small", {}, t("legend.none"));
}

/** @param {Table} table */
export function relicLines(table) {
  /** @type {{sites: [string, number][], relics: any[]}} */
  const { sites, relics } = table.state.view.modules.relics;
  /** @param {string} kind @param {string} card @param {number | null} shire */
  const tile = (kind, card, shire) => {
    const name = h("b", {}, table.word(`card.${card}`));
    const heading =
      shire === null
        ? t.parts("relic.at-sea", { name })
        : t.parts("relic.ashore", { name, place: shireName(table, shire) });
    const text = table.word(`card.${card}.text`);
    return h("div", { tip: text, tabindex: 0 }, line(token(kind), [heading, h("small", {}, text)]));
  };
  return h(
    "div",
    { class: "vk-relics" },
    sites.map(([name, shire]) => tile("site", name, shire)),
    relics.map(({ name, shire }) => tile("relic", name, shire)),
  );
}

/** @param {Table} table */
export function kingdomCards(table) {
  /** @type {any[]} */
  const cards = table.state.view.modules.kingdoms;
  const faces = cards.map((card, at) => kingdomCard(table, card, at));
  return h("div", { class: "vk-kingdoms" }, faces);
}

/** @param {Table} table */
export function churchLine(table) {
  const { standing, plundered } = table.state.view.modules.churches ?? {};
  return (
    standing && line(token("church"), t("churches", { n: standing.length, plundered }), t("churches.tip"))
  );
}
