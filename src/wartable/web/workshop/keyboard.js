// The keyboard in the editors: many things that are one tab stop, focus that outlives a redraw, and menus.

import { dropdown } from "../lib/dom.js";

const CONTROLS = "input, select, textarea, button, [tabindex]";
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const PAGES = { PageUp: -1, PageDown: 1 };

/** @param {Element} root @param {string} selector */
const within = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * The arrows go to the nearest member in their direction, and Page Up and Page Down through all in their order.
 * @param {Element} root @param {string} selector The members.
 * @returns {(preferred?: string) => void} To call after a redraw, with the selector of the member that Tab leads to.
 */
export function oneTabStop(root, selector) {
  const stopAt = (/** @type {unknown} */ stop) => {
    for (const member of within(root, selector)) {
      const index = member === stop ? "0" : "-1";
      if (member.getAttribute("tabindex") !== index) member.setAttribute("tabindex", index);
    }
  };
  const isMember = (/** @type {unknown} */ it) => it instanceof Element && it.matches(selector);
  root.addEventListener("focusin", ({ target }) => isMember(target) && stopAt(target));
  root.addEventListener("keydown", (given) => {
    const event = /** @type {KeyboardEvent} */ (given);
    const { key, target } = event;
    if (!(key in ARROWS || key in PAGES) || !isMember(target) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const members = within(root, selector);
    const from = members.findIndex((member) => member === target);
    members[key in PAGES ? from + PAGES[key] : toward(members, from, ARROWS[key])]?.focus();
  });
  return (preferred = selector) => {
    const focused = root.contains(document.activeElement) && document.activeElement;
    stopAt(isMember(focused) ? focused : (root.querySelector(preferred) ?? root.querySelector(selector)));
  };
}

/** @param {Element[]} members @param {number} from @param {number[]} way @returns {number} -1 if none lies that way. */
function toward(members, from, [across, down]) {
  const centres = members
    .map((member) => member.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  const costs = centres.map((centre) => {
    const [x, y] = centre.map((at, axis) => at - centres[from][axis]);
    const ahead = x * across + y * down;
    return ahead > 1 ? ahead + 2 * Math.abs(x * down + y * across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : -1;
}

/** @param {Element} control */
const nameOf = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent;

/**
 * The focus goes to the control of the same name that is nearest the old one's place, or else to that place.
 * @param {Element} root @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const before = document.activeElement;
  const place =
    before && root.contains(before) ? within(root, CONTROLS).findIndex((it) => it === before) : -1;
  redraw();
  if (!before || place < 0 || document.activeElement !== document.body) return;
  const controls = within(root, CONTROLS);
  const gap = (/** @type {number} */ at) =>
    Math.abs(at - place) + (nameOf(controls[at]) === nameOf(before) ? 0 : controls.length);
  const usable = [...controls.keys()].filter((at) => !controls[at].matches(":disabled"));
  controls[usable.sort((one, other) => gap(one) - gap(other))[0]]?.focus({ preventScroll: true });
}

/** A list that does something with what is picked. @param {string} label @param {[string, string][]} choices @param {(value: string) => void} pick */
export function menu(label, choices, pick) {
  const select = dropdown(label, [["", label], ...choices], "", (value) => {
    select.value = "";
    if (value) pick(value);
  });
  select.className = "menu";
  // On a closed list, these keys would pick at once.
  select.onkeydown = (event) => {
    if (!/^(Arrow\w+|\w)$/.test(event.key) || event.ctrlKey || event.metaKey || !("showPicker" in select))
      return;
    event.preventDefault();
    select.showPicker();
  };
  return select;
}
