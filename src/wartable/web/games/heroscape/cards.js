// An army card, and the parts of a battle's messages that are drawn.

import { between, cardNumbers } from "../../boards/hex/cards.js";
import { h, svg } from "../../lib/dom.js";
import { listed } from "../../lib/language.js";
import { portrait } from "../../lib/portrait.js";
import { combatDie, GENERAL_COLOURS } from "./art.js";
import { emblemOf } from "./sigils.js";
import { t } from "./words.js";

const NUMBERS = /** @type {const} */ (["life", "move", "range", "attack", "defense"]);

/** @param {HsCard} card */
export function roundel(card) {
  const style = { background: GENERAL_COLOURS[card.general] };
  return svg(
    "svg",
    { class: "hs-roundel", viewBox: "-3 -3 30 30", style, "aria-hidden": "true" },
    svg("path", { d: emblemOf(card) }),
  );
}

/** What the card itself adds to a power's text. @param {HsCard} card @param {string} power */
function particulars({ sense, bonds, unbonded_move: move }, power) {
  if (power === "spider_sense") return [t("card.sense", { roll: sense })];
  if (power !== "bonding") return [];
  return [t("card.bonds", { heroes: listed(bonds) }), move ? t("card.unbonded", { move }) : ""];
}

/** @typedef {Pick<Table, "word" | "content">} Reader */

/** An entry that the game's catalogue may lack. @param {Reader} table @param {string} key */
export function optional(table, key) {
  return table.word(key) === key ? null : table.word(key);
}

/** @param {Table} table @param {string} name */
export function glyphInWords(table, name) {
  return `${table.word(`glyph.${name}`)}: ${table.word(`glyph-text.${name}`)}`;
}

/** A pack may have species of its own. @param {HsCard} card @param {Reader} table */
function speciesOf({ species }, table) {
  return (/^\w+$/.test(species) && optional(table, `species.${species}`)) || species;
}

/** A host game keeps the cards in its `library`. @param {HsCard} card @param {Reader} table */
function pictureOf(card, { content }) {
  /** @type {HsCard[]} */
  const cards = (content.library ?? content).cards;
  return card.picture ?? cards.find(({ name }) => name === card.name)?.picture;
}

/** Only inline elements, so that it can be a button's label. @param {HsCard} card @param {Reader} table */
export function cardFace(card, table) {
  const span = (/** @type {string} */ name, /** @type {Child[]} */ ...children) =>
    h("span", { class: name }, children);
  const about = [
    t(`kind.${card.kind}.${card.rarity}`, { n: card.figures }),
    speciesOf(card, table),
    h("span", { tip: t("tip.size") }, t(`size.${card.size}`, { height: card.height })),
    ...card.traits.filter((trait) => ["wild", "tricky"].includes(trait)).map((trait) => t(`trait.${trait}`)),
  ];
  return h(
    "span",
    { class: "hs-card", style: { "--general": GENERAL_COLOURS[card.general] } },
    span(
      "hs-heading hex-more",
      roundel(card),
      span("hs-name", h("b", {}, card.name), h("small", {}, between(about, " · "))),
      h("b", { class: "hs-points", tip: t("tip.points") }, card.points),
    ),
    portrait(pictureOf(card, table)),
    cardNumbers(
      NUMBERS.map((field) => ({ value: card[field], name: t(`number.${field}`), tip: t(`tip.${field}`) })),
    ),
    card.powers.map((power) =>
      span(
        "hs-power hex-more",
        h("b", {}, table.word(`power.${power}`)),
        ["", table.word(`power-text.${power}`), ...particulars(card, power)].join(" "),
      ),
    ),
  );
}

/** @param {Exclude<Part, string>} part @param {Table} table */
export function battlePart({ kind, value, text }, table) {
  if (kind === "combat-die") return combatDie(.../** @type {[string, string]} */ (value.split(":")));
  if (kind !== "power" && kind !== "glyph") return null;
  return h("b", { tip: optional(table, `${kind}-text.${value}`) }, text);
}
