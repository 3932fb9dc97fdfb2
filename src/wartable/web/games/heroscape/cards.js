// An army card, and the parts of a battle's messages that are drawn.

import { capitalised, h, svg } from "../../lib/dom.js";
import { portrait } from "../../lib/portrait.js";
import { combatDie, GENERAL_COLOURS } from "./art.js";
import { emblemOf } from "./sigils.js";

/** @type {["life" | "move" | "range" | "attack" | "defense", string][]} */
const NUMBERS = [
  ["life", "Life"],
  ["move", "Move"],
  ["range", "Range"],
  ["attack", "Attack"],
  ["defense", "Defense"],
];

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
function particulars(card, power) {
  if (power === "spider_sense") return ` It needs ${card.sense}+.`;
  if (power !== "bonding") return "";
  const alone = card.unbonded_move ? ` Without that turn, +${card.unbonded_move} Move.` : "";
  return ` Bonded: ${card.bonds.join(", ")}.${alone}`;
}

/** @typedef {Pick<Table, "word" | "content">} Reader */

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
  const kind = `${capitalised(card.rarity)} ${card.kind}${card.kind === "squad" ? ` of ${card.figures}` : ""}`;
  const traits = card.traits.filter((trait) => ["wild", "tricky"].includes(trait));
  const about = [kind, card.species, `${card.size}\u00a0${card.height}`, ...traits];
  return h(
    "span",
    { class: "hs-card", style: { "--general": GENERAL_COLOURS[card.general] } },
    span(
      "hs-heading",
      roundel(card),
      span("hs-name", h("b", {}, card.name), h("small", {}, about.join(" · "))),
      h("b", { class: "hs-points", title: "Points" }, card.points),
    ),
    portrait(pictureOf(card, table)),
    span(
      "hs-numbers",
      NUMBERS.map(([field, label]) => span(field, h("b", {}, card[field]), h("small", {}, label))),
    ),
    card.powers.map((power) =>
      span(
        "hs-power",
        h("b", {}, table.word(`power.${power}`)),
        ` ${table.word(`power-text.${power}`)}${particulars(card, power)}`,
      ),
    ),
  );
}

/** @param {Exclude<Part, string>} part @param {Table} table */
export function battlePart({ kind, value, text }, table) {
  if (kind === "combat-die") return combatDie(.../** @type {[string, string]} */ (value.split(":")));
  if (kind !== "power" && kind !== "glyph") return null;
  const key = `${kind}-text.${value}`;
  return h("b", { title: table.word(key) !== key && table.word(key) }, text);
}
