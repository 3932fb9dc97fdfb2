// The form fields of the hex editor.

import { h } from "../../../lib/dom.js";

/** As a dropdown takes them. @param {string[]} values @param {(value: string) => string} label @returns {[string, string][]} */
export const choices = (values, label) => values.map((value) => [value, label(value)]);

/**
 * A whole number, which is held within its bounds when it has been typed.
 * @param {string} label @param {unknown} value @param {number} min @param {number} max @param {(value: number) => void} set
 */
export function numberField(label, value, min, max, set) {
  const input = h("input", { type: "number", min, max, value: typeof value === "number" ? value : min });
  input.onchange = () => {
    input.value = String(Math.max(min, Math.min(max, Math.round(Number(input.value)))));
    set(Number(input.value));
  };
  return h("label", { class: "hx-number" }, label, input);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function switchField(label, checked, set) {
  const input = h("input", { type: "checkbox", checked, onchange: () => set(input.checked) });
  return h("label", { class: "hx-switch" }, input, label);
}
