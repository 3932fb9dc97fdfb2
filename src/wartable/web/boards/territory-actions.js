// The bar's controls for the territory kit's actions: placing by clicks, and attacks with their odds.

import { button, decimal, fill, h, percent, segments, useStyle } from "../lib/dom.js";
import { oddsButton } from "../odds/in-play.js";
import { amountPicker } from "../table/amount.js";
import { t } from "./territory/words.js";

await useStyle(new URL("./territory/controls.css", import.meta.url));

/** How many armies a click places. */
export class Placing {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.step = 1;
  }

  /** Nothing where the amount is settled: by the rules, or by a guided game. */
  control() {
    const free = (/** @type {Choice} */ { action, amounts }) =>
      action.type === "reinforce" && amounts && amounts[0] < amounts[1];
    if (!this.table.state.choices.some(free)) return null;
    const steps = segments(
      t("placing"),
      [
        [1, "1"],
        [3, "3"],
        [Infinity, t("placing.all")],
      ],
      this.step,
      (step) => (this.step = step),
    );
    return h("span", { class: "field" }, t("placing"), steps);
  }

  /** For a screen's `instant`: claims and placements need no confirmation. @param {Choice} choice */
  instant({ action, amounts }) {
    if (action.type !== "reinforce") return action.type === "claim" ? action : null;
    return { ...action, amount: Math.min(action.amount, Math.max(amounts?.[0] ?? 1, this.step)) };
  }
}

/**
 * For a screen's `details`: the dice, one throw or many, and the exact odds of each.
 * @param {Table} table @param {Choice} choice @param {Child} other A further way to attack.
 */
export function attackDetails(table, { action, amounts, label }, other = null) {
  const armies = table.state.view.armies[action.source];
  let [amount, until] = [action.amount, 1];
  const [throwOdds, conquestOdds] = ["throw", "conquest"].map((kind) =>
    h("small", { class: "odds", tip: t(`odds.tip.${kind}`) }),
  );
  const limit = h("input", {
    type: "number",
    min: 1,
    max: armies - 1,
    value: until,
    "aria-label": t("attack.limit"),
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
    const losses = outcomes.map(({ lost, chance }, at) => [
      at > 0 && " · ",
      `${lost}: `,
      h("b", {}, percent(chance)),
    ]);
    fill(throwOdds, t.parts("odds.throw", { losses }));
    if (!onward) return fill(conquestOdds, t("odds.too-few"));
    if (!onward.conquest) return fill(conquestOdds, t("odds.too-many"), " ", more);
    const chance = h("b", { class: "conquest" }, percent(onward.conquest.chance));
    fill(conquestOdds, t.parts("odds.conquest", { chance, lost: decimal(onward.conquest.lost) }), " ", more);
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
      ? [t("dice"), amountPicker(t("dice"), amounts, amount, setDice)]
      : t("dice.count", { n: amount });
  const ways = [
    h(
      "div",
      { class: "way" },
      h(
        "span",
        { class: "field" },
        button(t("attack.once"), () => table.act({ ...action, amount }), {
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
        button(t("attack.until"), () => table.act(pressed()), {
          "data-action": "attack-until",
          tip: t("attack.until.tip"),
        }),
        t.parts("attack.left", { limit }),
      ),
      conquestOdds,
    ),
  ];
  return attackWays(table.words(label), [ways, other]);
}

/** An attack in the prompt's place, over the ways to make it. @param {Child} subject @param {Child} ways */
export function attackWays(subject, ways) {
  return [h("span", { class: "attack" }, subject), h("div", { class: "ways" }, ways)];
}
