// How many units of each faction go.

import { button, fill, h } from "../../lib/dom.js";
import { ALLIES, token, unitTip } from "./pieces.js";
import { t } from "./words.js";

/**
 * @param {Table} table
 * @param {number[]} going The side's elite and common units, which the buttons change.
 * @param {number[]} present
 * @param {() => void} redraw
 */
export function steppers(table, going, present, redraw) {
  const stepper = (/** @type {string} */ faction, /** @type {number} */ at) => {
    const name = { faction: table.word(`faction.${faction}`) };
    const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ number) => {
      const set = () => {
        going[at] = number;
        redraw();
        const enabled = [...document.querySelectorAll(`.vk-stepper.vk-${faction} button:enabled`)];
        const same = enabled.find((other) => other.ariaLabel === label) ?? enabled[0];
        /** @type {HTMLElement | undefined} */ (same)?.focus();
      };
      return button(sign, set, { "aria-label": label, disabled: number < 0 || number > present[at] });
    };
    const label = t(`units.${faction}`, { n: going[at] });
    return h(
      "span",
      { class: `vk-stepper vk-${faction}` },
      step("−", t("party.fewer", name), going[at] - 1),
      token(faction, { count: going[at], label, tip: unitTip(table, faction) }),
      h("small", {}, t("party.of", { n: present[at] })),
      step("+", t("party.more", name), going[at] + 1),
    );
  };
  return [
    h("span", { class: "vk-going" }, t("party")),
    ALLIES[table.state.view.side].map((faction, at) => present[at] > 0 && stepper(faction, at)),
  ];
}

/** Units that a card moves, or that a second invader takes from the first. @param {Table} table @param {Choice} choice */
export function party(table, { action, amounts, label }) {
  const { fleets, side, units } = table.state.view;
  /** @type {number[]} */
  const present =
    action.type === "join" ? fleets[0].troops : ALLIES[side].map((one) => units[one][action.source]);
  const [least, most] = amounts ?? [action.amount, action.amount];
  const share = Math.floor((action.amount * present[0]) / (present[0] + present[1]));
  const going = [share, action.amount - share];
  const element = h("span", { class: "vk-party" });
  const draw = () => {
    const amount = going[0] + going[1];
    const disabled = amount < least || amount > most;
    fill(
      element,
      steppers(table, going, present, draw),
      button(table.words(label), () => table.act({ ...action, amount, elite: going[0] }), {
        class: "primary",
        "data-action": action.type,
        disabled,
      }),
      disabled && h("small", {}, t("party.range", { least, most })),
    );
  };
  draw();
  return element;
}
