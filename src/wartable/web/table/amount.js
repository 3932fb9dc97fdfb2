import { button, h, segments } from "../lib/dom.js";
import { t } from "./words.js";

/**
 * A control for a number in a range: buttons for a few values, a slider for many.
 * @param {string} name @param {[number, number]} range @param {number} value @param {(value: number) => void} set
 */
export function amountPicker(name, [least, most], value, set) {
  if (most - least < 5) {
    const values = Array.from({ length: most - least + 1 }, (_, step) => least + step);
    return segments(
      name,
      values.map((number) => [number, String(number)]),
      value,
      set,
    );
  }
  const slider = h("input", { type: "range", min: least, max: most, value, "aria-label": name });
  const shown = h("output", {}, value);
  const move = (/** @type {number} */ step) => {
    slider.valueAsNumber += step;
    shown.value = slider.value;
    set(slider.valueAsNumber);
  };
  slider.addEventListener("input", () => move(0));
  const step = (/** @type {string} */ sign, /** @type {number} */ by) =>
    button(sign, () => move(by), { "aria-label": by > 0 ? t("amount.more") : t("amount.fewer") });
  return h("div", { class: "amount" }, step("−", -1), slider, step("+", 1), shown);
}
