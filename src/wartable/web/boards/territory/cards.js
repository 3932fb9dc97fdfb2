// Cards with a figure on them, in a hand and within a line of text.

import { button, h, svg } from "../../lib/dom.js";
import { t } from "./words.js";

/** @typedef {Choice & {n: number}} PlayableSet With the armies that it gives. */

/** @type {Record<string, string>} */
const FIGURES = {
  cannon: "M5 21 33 8l3 6-14 9a8 8 0 1 1-13 1l-2 1zM16 25a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM25 29l11 6-1 3-11-4z",
  cavalry: "M11 37h21c1-12 0-25-12-29l-2-5-3 5-9 12 3 4 6-3h4c-1 5-7 8-8 16z",
  infantry:
    "M15 3h8v7h2v2H13v-2h2zM15 13h8a4 4 0 0 1-8 0zM12 19h14l1 10h-3v9h-4v-8h-2v8h-4v-9h-3zM29 4h2v18l2 12h-4z",
  joker: "M20 3l5 11 12 2-9 8 3 13-11-7-11 7 3-13-9-8 12-2z",
};

/** @param {string} figure */
function picture(figure) {
  return svg(
    "svg",
    { viewBox: "0 0 40 40", "aria-hidden": "true" },
    svg("path", { d: FIGURES[figure], "fill-rule": "evenodd" }),
  );
}

/** @param {string} figure @param {Child} text */
export function cardChip(figure, text) {
  return h("span", { class: "card-chip" }, picture(figure), text);
}

/**
 * A hand, with the cards of one set raised.
 * @param {string[]} hand @param {string[]} raised
 * @param {(card: string) => {figure: string, text: Child, tip: string}} face
 */
export function handOf(hand, raised, face) {
  const left = [...raised];
  const cards = hand.map((card) => {
    const best = left.includes(card) && left.splice(left.indexOf(card), 1);
    const { figure, text, tip } = face(card);
    return h("li", { class: best ? "card best" : "card", tip, tabindex: 0 }, picture(figure), text);
  });
  return [h("h2", {}, t("hand")), cards.length > 0 && h("ul", { class: "hand" }, cards)];
}

/**
 * The sets that may be played now, in the order of the view's, which has the best first.
 * @param {Table} table @param {string} worth The field of a set in the view.
 * @returns {PlayableSet[]}
 */
export function playableSets({ state: { view, choices } }, worth) {
  return view.sets.flatMap((/** @type {any} */ set) =>
    choices
      .filter(({ action }) => action.type === "play-set" && action.cards.join() === set.cards.join())
      .map((choice) => ({ ...choice, n: set[worth] })),
  );
}

/** For the bar. @param {Table} table @param {PlayableSet[]} sets */
export function bestSet(table, [best]) {
  const attributes = { class: "primary", "data-action": "play-set" };
  return best && button(t("set.play", { n: best.n }), () => table.act(best.action), attributes);
}

/** For the panel. @param {Table} table @param {PlayableSet[]} sets */
export function everySet(table, sets) {
  const plays = sets.map(({ action, label, n }) =>
    button([table.words(label), ` → +${n}`], () => table.act(action)),
  );
  return plays.length > 1 && h("details", { class: "sets" }, h("summary", {}, t("set.choose")), plays);
}
