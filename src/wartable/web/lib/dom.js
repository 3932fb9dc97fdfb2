// Building elements. Text is always added as text, never parsed as markup.

import { language } from "./language.js";

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, any>} attributes `onNAME` listens, `style` maps properties, `tip` explains,
 *   and false or null omits.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "tip") explain(element, value);
    else if (name === "style")
      Object.keys(value).forEach((key) => element.style.setProperty(key, value[key]));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * What the element tells of itself on hover, focus or tap, and to a screen reader. Null takes that away.
 * @param {Element} element @param {string | null} text
 */
export function explain(element, text) {
  if (text) element.setAttribute("aria-description", text);
  else element.removeAttribute("aria-description");
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} attributes @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} attributes @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace what an element holds. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @param {Child} label @param {() => unknown} onclick @param {Record<string, any>} attributes */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A line drawing for a button. @param {string} d A path in a square of 20. */
export function icon(d) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d }));
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} name @param {[T, string][]} values @param {T} current @param {(value: T) => void} set
 */
export function segments(name, values, current, set) {
  const buttons = values.map(([value, label], index) =>
    button(
      label,
      () => {
        buttons.forEach((other, at) => other.setAttribute("aria-pressed", String(at === index)));
        set(value);
      },
      { "aria-pressed": String(value === current) },
    ),
  );
  return h("div", { class: "segments", role: "group", "aria-label": name }, buttons);
}

/**
 * Two buttons, for no and for yes.
 * @param {string} name @param {[string, string]} labels @param {boolean} current @param {(value: boolean) => void} set
 */
export function either(name, [no, yes], current, set) {
  /** @type {[boolean, string][]} */
  const values = [
    [false, no],
    [true, yes],
  ];
  return segments(name, values, current, set);
}

/**
 * @param {string} name @param {[string, string][]} values @param {string} current
 * @param {(value: string) => void} set
 */
export function dropdown(name, values, current, set) {
  const options = values.map(([value, label]) => h("option", { value, selected: value === current }, label));
  const select = h("select", { "aria-label": name, onchange: () => set(select.value) }, options);
  return select;
}

/** Load a style sheet once: `await useStyle(new URL("./x.css", import.meta.url))`. @param {URL} url */
export function useStyle(url) {
  return new Promise((resolve) => {
    if (document.querySelector(`link[href="${url.pathname}"]`)) resolve(null);
    else
      document.head.append(
        h("link", { rel: "stylesheet", href: url.pathname, onload: resolve, onerror: resolve }),
      );
  });
}

/** With the language's own decimal mark. @param {number} number @param {number} most Digits after it. */
export function decimal(number, most = 1) {
  return number.toLocaleString(language, { maximumFractionDigits: most });
}

/** With a plus or a true minus, unless it rounds to zero. @param {number} number @param {number} least Of decimals. */
export function signed(number, least = 0) {
  const digits = { minimumFractionDigits: least, maximumFractionDigits: 1 };
  return number.toLocaleString(language, { signDisplay: "exceptZero", ...digits }).replace("-", "−");
}

/** Only a sure thing reads 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return `<${decimal(0.1)}%`;
  if (chance < 1 && chance > 0.999) return `>${decimal(99.9)}%`;
  return `${decimal(100 * chance)}%`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
