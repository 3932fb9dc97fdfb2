import { everySet, handOf, playableSets } from "../../boards/territory/cards.js";
import { h } from "../../lib/dom.js";
import { t } from "./words.js";

/** The seat's cards, with the best set raised and every set on offer. @param {Table} table */
export function handPanel(table) {
  /** @type {{hand: string[], sets: {cards: string[], tanks: number}[]}} */
  const { hand, sets } = /** @type {any} */ (table.state.view);
  if (table.state.seat === null) return piles(table);
  const plays = playableSets(table, "tanks");
  let advice = hand.length ? t("advice.no-set") : t("advice.no-cards");
  if (sets.length) advice = t(plays.length ? "advice.now" : "advice.later", { n: sets[0].tanks });
  return [
    handOf(hand, sets[0]?.cards ?? [], (card) => face(table, card)),
    h("p", { class: "muted" }, advice),
    everySet(table, plays),
    piles(table),
  ];
}

/** @param {Table} table @param {string} card */
function face(table, card) {
  const [figure, tanks] = card.split("+");
  const tip = figure === "joker" ? t("card.joker") : t("card.figure");
  return {
    figure,
    text: [tanks && h("b", {}, `+${tanks}`), table.word(`card.${figure}`)],
    tip: tanks ? `${tip}\n${t("card.bonus", { n: Number(tanks) })}` : tip,
  };
}

/** @param {Table} table */
function piles(table) {
  /** @type {{deck: number, discards: string[]}} */
  const { deck, discards } = /** @type {any} */ (table.state.view);
  const sizes = h("small", {}, t("piles", { deck, discards: discards.length }));
  const counts = [...new Set(discards)].map(
    (card) => `${discards.filter((other) => other === card).length} × ${table.word(`card.${card}`)}`,
  );
  return counts.length ? h("details", {}, h("summary", {}, sizes), h("small", {}, counts.join(", "))) : sizes;
}
