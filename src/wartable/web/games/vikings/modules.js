// What the Viking Age modules put beside the map.

import { h } from "../../lib/dom.js";
import { explained } from "./cards.js";
import { leaderName, shireName, translated } from "./names.js";
import { ALLIES, token } from "./pieces.js";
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

/** @param {string} kind @param {Child} heading @param {string | null} text */
function entry(kind, heading, text, tip = "") {
  return h("p", { class: "vk-line", tip }, token(kind), h("span", {}, heading, text && h("small", {}, text)));
}

/** @param {Table} table @param {{quests: any[], met: Record<string, string[]>}} legends */
function legendLines(table, { quests, met }) {
  /** @param {string} kind @param {string} whose @param {string} side @param {string | null} id */
  const line = (kind, whose, side, id) =>
    entry(
      kind,
      [`${whose}: `, id ? h("b", {}, legendName(table, side, id)) : t("legend.secret")],
      id && deed(table, table.content.box.modules.legends[side][id]),
    );
  return [
    ...quests.map(({ side, leader, card }) =>
      line(
        leader ? "command" : "housecarl",
        leader ? leaderName(table, leader) : table.word(`side.${side}`),
        side,
        card,
      ),
    ),
    ...Object.entries(met).flatMap(([side, cards]) =>
      cards.map((card) => line("legend", t(`legend.met.${side}`), side, card)),
    ),
  ];
}

/** @param {Table} table @param {{sites: [string, number][], relics: any[]}} held */
function relicLines(table, { sites, relics }) {
  /** @param {string} kind @param {string} card @param {number | null} shire */
  const line = (kind, card, shire) => {
    const name = h("b", {}, table.word(`card.${card}`));
    const heading =
      shire === null
        ? t.parts("relic.at-sea", { name })
        : t.parts("relic.ashore", { name, place: shireName(table, shire) });
    return entry(kind, heading, table.word(`card.${card}.text`));
  };
  return [
    ...sites.map(([name, shire]) => line("site", name, shire)),
    ...relics.map(({ name, shire }) => line("relic", name, shire)),
  ];
}

/** @param {string} title @param {Child[]} lines */
function section(title, lines, kind = "") {
  return lines.length > 0 && h("section", { class: `panel vk-module ${kind}` }, h("h2", {}, title), lines);
}

/** @param {Table} table */
export function legendPanel(table) {
  const { legends } = table.state.view.modules;
  return legends && section(t("legends"), legendLines(table, legends));
}

/** @param {Table} table */
export function modulePanels(table) {
  const { kingdoms, churches, relics } = table.state.view.modules;
  const cards = kingdoms?.map((/** @type {any} */ card, /** @type {number} */ at) =>
    kingdomCard(table, card, at),
  );
  const standing = churches && t("churches", { n: churches.standing.length, plundered: churches.plundered });
  return [
    kingdoms && section(t("kingdoms"), cards, "vk-kingdoms"),
    relics && section(t("relics"), relicLines(table, relics)),
    churches && section(table.word("module.churches"), [entry("church", standing, null, t("churches.tip"))]),
  ];
}
