import { fill } from "../../lib/dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element anew only if what it shows has changed. That spares the painting, and keeps focus and tips.
 * @param {Element} element @param {unknown} facts Plain data. @param {() => Child} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawn.get(element) !== key) refill(element, draw());
  drawn.set(element, key);
}

/**
 * Fill an element, and give the focus back to the control that had it: that with the same `data-key`,
 * or else with the same label.
 * @param {Element} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const name = (/** @type {Element} */ control) =>
    control.getAttribute("data-key") ?? control.ariaLabel ?? control.textContent;
  const { activeElement: held } = document;
  const focused = held && element.contains(held) && name(held);
  fill(element, children);
  if (!focused) return;
  /** @type {NodeListOf<HTMLElement>} */
  const controls = element.querySelectorAll("button, select, summary, [tabindex]");
  [...controls].find((control) => name(control) === focused)?.focus();
}
