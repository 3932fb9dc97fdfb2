// The sheet to print for a battle with real miniatures.

import { h } from "../../lib/dom.js";
import { listed } from "../../lib/language.js";
import { glyphInWords } from "../heroscape.js";
import { battlefield } from "./battlefield.js";
import { cardNamed, grid } from "./ledger.js";
import { t } from "./words.js";

const COLUMNS = ["allowed", "general", "kind", "points", "drafted", "left"];

/** @param {Table} table @param {string[]} names */
const glyphsInWords = (table, names) => names.map((name) => glyphInWords(table, name)).join(" ");

/** A General's card is in no box, so the sheet spells out the cards that must be fielded.
 * @param {Table} table @param {any} card */
function cardInWords(table, card) {
  return [
    t.parts("sheet.card", { ...card, name: h("b", {}, card.name), size: t(`size.${card.size}`) }),
    card.powers.map(
      (/** @type {string} */ power) =>
        ` ${table.word(`power.${power}`)}: ${table.word(`power-text.${power}`)}`,
    ),
  ];
}

/** @param {Table} table @param {any} side @param {string} heading */
function sheetSide(table, side, heading) {
  const rows = [...side.free, ...side.roster].map((name) => {
    const card = cardNamed(table, name);
    const drafted = [...side.free, ...side.bought].filter((other) => other === name).length;
    const kind = t(card.kind === "squad" ? "sheet.squad" : "sheet.hero", {
      ...card,
      rarity: t(`rarity.${card.rarity}`),
    });
    return [
      name,
      card.general,
      kind,
      side.free.includes(name) ? t("sheet.free") : card.points,
      drafted || "",
      "",
    ];
  });
  const { name } = table.state.players[side.seat];
  return h(
    "section",
    {},
    h("h2", {}, t(heading, { name, place: table.content.territories[side.territory].name })),
    h(
      "p",
      {},
      h("b", {}, t("sheet.budget", { n: side.budget })),
      side.free.length > 0 && [" ", t("sheet.must", { cards: listed(side.free) })],
    ),
    side.treasures.length > 0 &&
      h("p", {}, t("sheet.treasures", { glyphs: glyphsInWords(table, side.treasures) })),
    side.free.map((/** @type {string} */ card) => h("p", {}, cardInWords(table, cardNamed(table, card)))),
    grid(
      COLUMNS.map((column) => t(`column.${column}`)),
      rows,
    ),
  );
}

/** Put the sheet in the page, where only a printer sees it, and print. @param {Table} table */
export function printSheet(table) {
  const { round, engagement } = table.state.view;
  const { attacker, defender, format, glyphs, round_limit: limit } = engagement;
  const terms = [
    format === "heat" ? t("sheet.heat") : t("sheet.standard"),
    limit ? t("sheet.limit", { n: limit }) : t("sheet.no-limit"),
    glyphs.length ? t("sheet.glyphs", { glyphs: glyphsInWords(table, glyphs) }) : t("sheet.no-glyphs"),
  ];
  const sheet = h(
    "article",
    { class: "rs-battle-sheet" },
    h("h1", {}, t("battle", { place: table.content.territories[defender.territory].name })),
    h("p", {}, t("sheet.field", { round, ...battlefield(table, engagement.battlefield) })),
    h("p", {}, terms.join(" ")),
    sheetSide(table, attacker, "sheet.attacker"),
    sheetSide(table, defender, "sheet.defender"),
    h("p", {}, t("sheet.after")),
  );
  document.querySelector(".rs-battle-sheet")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}
