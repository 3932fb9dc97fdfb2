// Where the game stands in time: the step of the turn, its end, and the coming of nuclear weapons.

import { h } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import { doomsday, isNuclear } from "./stocks.js";
import { t } from "./words.js";

/** The stages of the turn, as the players think of them. Orders ahead are given for all but the war. */
const STEPS = {
  food: ["harvest", "food-defaults", "food-trades", "orders"],
  feed: ["hunger", "orders"],
  trade: ["goods-defaults", "goods-trades", "orders"],
  build: ["name-power", "builds", "orders"],
  treaties: ["talks", "agreements", "orders"],
  war: ["order", "military"],
};

/** @param {any} view @param {Record<string, any>} options */
export function schedule(view, options) {
  const steps = Object.entries(STEPS).map(([name, stages]) => {
    const current = stages.includes(view.step);
    const attributes = {
      "aria-current": current && "step",
      tabindex: current && 0,
      tip: t(`step-tip.${name}`),
    };
    return h("li", attributes, t(`step.${name}`));
  });
  const armed = isNuclear(view);
  return [
    h("ol", { class: "turn-steps", "aria-label": t("steps") }, steps),
    h("p", { class: "muted" }, goal(view, options), " ", !armed && nuclearEntry(view, options)),
    armed && doomsday(view),
  ];
}

/** @param {any} view @param {number} minutes */
function moment({ started }, minutes) {
  if (started === null) return t("time.after", { n: minutes });
  const time = new Date(1000 * (started + 60 * minutes)).toLocaleTimeString(language, { timeStyle: "short" });
  return t("time.at", { time });
}

/** @param {any} view @param {Record<string, any>} options */
function goal(view, { last_turn: turn, minutes }) {
  if (turn && view.round === turn) return t("goal.this-turn");
  if (minutes) return t(turn ? "goal.both" : "goal.time", { turn, time: moment(view, minutes) });
  return turn ? t("goal.turn", { turn }) : t("goal.last-player");
}

/** @param {any} view @param {Record<string, any>} options */
function nuclearEntry(view, { nuclear, nuclear_turn: turn, nuclear_minutes: minutes }) {
  if (nuclear === "never") return null;
  return minutes ? t("nuclear.time", { time: moment(view, minutes) }) : t("nuclear.turn", { turn });
}
