// What wins, and how near each player is to it.

import { incomeTip, tally } from "../../boards/territory/conquest.js";
import { h } from "../../lib/dom.js";
import { t } from "./words.js";

/** @param {any} view */
export function goalsLine({ goals, centres_left: centres }) {
  const way = goals.territories && goals.points ? "either" : goals.points ? "points" : "territories";
  return h(
    "p",
    { class: "muted" },
    h("b", {}, t("goal")),
    " ",
    t(`goal.${way}`, goals),
    centres !== null && [" ", t("centres.left", { n: centres })],
  );
}

/** @param {string} name @param {number} value @param {number | null} goal */
function meter(name, value, goal) {
  if (goal === null) return null;
  const style = { "--full": `${Math.min(100, (100 * value) / goal)}%` };
  const tip = t(`meter.${name}.tip`, { value, goal });
  return h(
    "span",
    { class: "meter", style, tip },
    t.parts(`meter.${name}`, { share: h("b", {}, `${value}/${goal}`) }),
  );
}

/** @param {Table} table @param {number} seat */
export function progress({ content, state: { view } }, seat) {
  const { territories, points, quadrants, armies, cards, income } = view.players[seat];
  if (view.round && !territories) return h("small", {}, t("eliminated"));
  return [
    h(
      "div",
      { class: "meters" },
      meter("territories", territories, view.goals.territories),
      meter("points", points, view.goals.points),
      meter("quadrants", quadrants.length, view.goals.quadrants),
    ),
    tally([
      [t("tanks.short", { n: armies }), t("tanks.tip")],
      [t("cards", { n: cards }), t("cards.tip")],
      [t("income", { n: income }), incomeTip(content, income, territories, quadrants)],
    ]),
  ];
}
