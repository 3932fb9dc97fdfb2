// What the hex games' cards and dice have in common.

import { h, svg, useStyle } from "../../lib/dom.js";
import { t } from "./words.js";

await useStyle(new URL("./cards.css", import.meta.url));

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * A card's row of numbers. It has only inline elements, so that the card can be a button's label.
 * @param {{value: Child, name: string, tip: string, change?: number}[]} numbers `change` is from the printed value.
 */
export function cardNumbers(numbers) {
  const cells = numbers.map(({ value, name, tip, change = 0 }) =>
    h(
      "span",
      { class: change > 0 ? "up" : change < 0 && "down", tip },
      h("b", {}, value),
      h("small", {}, name),
    ),
  );
  return h("span", { class: "hex-numbers" }, cells);
}

/** Lets the keyboard reach the tips of a card that is not in a button. @param {HTMLElement} card */
export function withTipStops(card) {
  oneTabStop([.../** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll("[aria-description]"))]);
  return card;
}

/** The tips that all cards share, since neither a key nor a finger reaches those in a button. @param {HTMLElement[]} cards */
export function cardLegend(cards) {
  const [first = [], ...others] = cards.map((card) =>
    [...card.querySelectorAll("[aria-description]")].map((part) => part.getAttribute("aria-description")),
  );
  const shared = first.filter((tip) => others.every((tips) => tips.includes(tip)));
  const items = shared.map((tip) => h("li", {}, tip));
  return h("details", { class: "hex-legend" }, h("summary", {}, t("legend")), h("ul", {}, items));
}

/** Tab stops at one of the items, and the arrows go from each to the next. @param {HTMLElement[]} items */
export function oneTabStop(items) {
  const enterAt = (/** @type {HTMLElement} */ entry) =>
    items.forEach((item) => (item.tabIndex = item === entry ? 0 : -1));
  items.forEach((item, index) => {
    item.addEventListener("focus", () => enterAt(item));
    item.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      event.stopPropagation(); // a key that reaches the page hides the tip
      items[index + ARROWS[event.key]]?.focus();
    });
  });
  enterAt(items[0]);
}

/**
 * @param {string} name @param {string} symbol A path, stroked in a box of 24 by 24.
 * @param {"hit" | "block" | ""} kind What it counts as: if nothing, it is pale. @param {Child} [mark]
 */
export function symbolDie(name, symbol, kind, mark) {
  return svg(
    "svg",
    { class: `die hex-die ${kind}`, viewBox: "0 0 24 24", role: "img", "aria-label": name },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    symbol && svg("path", { d: symbol }),
    mark,
  );
}

/** Those of the items that are there, with a separator. @param {Child[]} items @param {string} separator */
export function between(items, separator) {
  return items.filter(Boolean).map((item, index) => [index > 0 && separator, item]);
}
