// An order in the bar that waits to be confirmed, beside what it would lead to.

import { button, h } from "../../lib/dom.js";

/**
 * @param {number} index Its place among the options: the first is the main button.
 * @param {{label: Child, name?: string, action: Action, take: () => unknown} | null} order
 *   Null for one that cannot be given. `name` is read out in place of a label that has been cut short.
 * @param {HTMLElement} forecast
 */
export function orderOption(index, order, forecast) {
  forecast.id = `hex-forecast-${index}`;
  const confirm =
    order &&
    button(order.label, order.take, {
      class: !index && "primary",
      "data-action": order.action.type,
      "aria-label": order.name,
      "aria-describedby": forecast.id,
    });
  return h("div", { class: "hex-option" }, confirm, forecast);
}
