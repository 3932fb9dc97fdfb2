// The bar's controls for the territory kit's actions: placing by clicks, and attacks with their odds.

import { button, counted, fill, h, percent, segments } from "../lib/dom.js";
import { oddsButton } from "../odds/in-play.js";
import { amountPicker } from "../table/amount.js";

/** How many armies a click places. */
export class Placing {
  constructor() {
    this.step = 1;
  }

  control() {
    const steps = segments(
      "Each click places",
      [
        [1, "1"],
        [3, "3"],
        [Infinity, "All"],
      ],
      this.step,
      (step) => (this.step = step),
    );
    return h("span", { class: "field" }, "Each click places", steps);
  }

  /** For a screen's `instant`: claims and placements need no confirmation. @param {Choice} choice */
  instant({ action }) {
    if (action.type === "reinforce") return { ...action, amount: Math.min(action.amount, this.step) };
    return action.type === "claim" ? action : null;
  }
}

/**
 * For a screen's `details`: the dice, one throw or many, and the exact odds of each.
 * @param {Table} table @param {Choice} choice @param {number} armies Those in the source.
 */
export function attackDetails(table, { action, amounts, label }, armies) {
  let [amount, until] = [action.amount, 1];
  const [throwOdds, conquestOdds] = [h("small", { class: "odds" }), h("small", { class: "odds" })];
  const limit = h("input", {
    type: "number",
    min: 1,
    max: armies - 1,
    value: until,
    "aria-label": "Stop when this many are left",
  });
  const pressed = () => ({ ...action, amount: Math.min(amount, armies - until), until });
  const more = oddsButton(table, pressed);
  let asked = 0;
  const foresee = async () => {
    const turn = ++asked;
    const [once, onward] = await Promise.all([
      table.preview({ ...action, amount }),
      table.preview(pressed()),
    ]);
    if (turn !== asked) return;
    /** @type {{lost: number, killed: number, chance: number}[]} */
    const outcomes = once?.throw ?? [];
    fill(
      throwOdds,
      "You lose ",
      outcomes.map(({ lost, chance }, at) => [at > 0 && " · ", `${lost}: `, h("b", {}, percent(chance))]),
    );
    const conquest = onward?.conquest;
    if (!conquest)
      fill(conquestOdds, onward ? ["Too many to work out here ", more] : "That limit leaves too few dice");
    else
      fill(
        conquestOdds,
        h("b", { class: "conquest" }, percent(conquest.chance)),
        ` to conquer, losing ${conquest.lost.toFixed(1)} on average `,
        more,
      );
  };
  limit.addEventListener("input", () => {
    until = Math.max(1, Math.min(armies - 1, Math.round(limit.valueAsNumber) || 1));
    foresee();
  });
  limit.addEventListener("change", () => (limit.valueAsNumber = until));
  const setDice = (/** @type {number} */ dice) => {
    amount = dice;
    foresee();
  };
  foresee();
  const dice =
    amounts && amounts[0] < amounts[1]
      ? ["Dice", amountPicker("Dice", amounts, amount, setDice)]
      : counted(amount, "die", "dice");
  return [
    h("span", { class: "subject" }, table.words(label)),
    h(
      "div",
      { class: "way" },
      h(
        "span",
        { class: "field" },
        button("Throw once", () => table.act({ ...action, amount }), {
          class: "primary",
          "data-action": "attack",
        }),
        dice,
      ),
      throwOdds,
    ),
    h(
      "div",
      { class: "way" },
      h(
        "span",
        { class: "field" },
        button("Attack until", () => table.act(pressed()), { "data-action": "attack-until" }),
        limit,
        "left",
      ),
      conquestOdds,
    ),
  ];
}
