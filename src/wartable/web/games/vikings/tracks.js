// The round and its turn order, the score and the Treaties.

import { redraw } from "../../boards/territory/redraw.js";
import { h } from "../../lib/dom.js";
import { cardName } from "./cards.js";
import { legendName } from "./modules.js";
import { shireName } from "./names.js";
import { FACTIONS, token } from "./pieces.js";
import { t } from "./words.js";

/** @param {string} kind @param {number} length @param {(number: number) => Record<string, boolean>} marks */
function track(kind, length, marks) {
  const steps = Array.from({ length }, (_, at) => {
    const names = Object.entries(marks(at + 1)).flatMap(([name, holds]) => (holds ? [name] : []));
    return h("li", { class: names.join(" ") }, at + 1);
  });
  return h("ol", { class: `vk-track ${kind}`, "aria-hidden": "true" }, steps);
}

/** @param {Table} table */
function turnOrder(table) {
  const { order, planned, active } = table.state.view;
  const turns = FACTIONS.map((_, at) => {
    const known = [...order, ...planned][at];
    if (!known) return h("li", { tip: t("order.unknown") }, h("b", {}, "?"));
    const faction = table.word(`faction.${known}`);
    const time = at >= order.length ? "ahead" : known === active ? "now" : "past";
    const attributes = { "aria-current": time === "now" && "step", tip: t(`order.${time}`, { faction }) };
    return h("li", attributes, token(known), h("span", {}, faction));
  });
  return h("ol", { class: "vk-order", "aria-label": t("order") }, turns);
}

/** @param {Table} table */
function roundTrack(table) {
  const { round, goals, effects, last_round: isLast } = table.state.view;
  const cards = effects.map((/** @type {string[]} */ [card], /** @type {number} */ at) => [
    at > 0 && ", ",
    cardName(table, card, table.word(`card.${card}`)),
  ]);
  return h(
    "section",
    { class: isLast ? "vk-round last" : "vk-round" },
    h(
      "div",
      { class: "vk-heading", tip: t("round.tip", goals) },
      h("h2", {}, round ? t(isLast ? "round.last" : "round", { round }) : t("round.set-up")),
      track("rounds", goals.rounds, (number) => ({ now: number === round, past: number < round })),
    ),
    turnOrder(table),
    cards.length > 0 && h("small", { class: "vk-effects" }, t.parts("effects", { cards })),
  );
}

/** What the score is made of. @param {Table} table */
function reckoning(table) {
  const { control, goals, modules } = table.state.view;
  const cities = Object.values(table.content.box.shires).flatMap(({ city }, id) =>
    city && control[id] === "vikings" ? [shireName(table, id)] : [],
  );
  /** @type {Record<string, string[]>} */
  const met = modules.legends?.met ?? {};
  return [
    cities.length ? t("score.cities", { n: cities.length, cities: cities.join(", ") }) : t("score.no-city"),
    ...Object.entries(met).flatMap(([side, cards]) =>
      cards.map((card) => t(`score.legend.${side}`, { name: legendName(table, side, card) })),
    ),
    t("score.goals", goals),
  ].join("\n");
}

/** @param {Table} table */
function treatySeals(table) {
  const { treaties } = table.state.view;
  const seals = FACTIONS.map((faction) => {
    const signed = treaties.some((/** @type {string} */ id) => table.content.box.cards[id].deck === faction);
    const label = t(signed ? "treaties.signed" : "treaties.unsigned", {
      faction: table.word(`faction.${faction}`),
    });
    const seal = token(faction, { label, tip: `${label}\n${t("treaties.tip")}` });
    seal.classList.toggle("unsigned", !signed);
    return seal;
  });
  return h("p", { class: "vk-row vk-treaties", tip: t("treaties.tip") }, h("span", {}, t("treaties")), seals);
}

/** @param {Table} table */
function victoryTrack(table) {
  const { score, goals } = table.state.view;
  return h(
    "section",
    { class: "vk-victory" },
    h(
      "div",
      { class: "vk-score", tip: reckoning(table), tabindex: 0 },
      h("h2", {}, t("score", { score })),
      track("shields", goals.conquest, (number) => ({
        held: number <= score,
        goal: [goals.treaty, goals.conquest].includes(number),
      })),
    ),
    h("small", {}, t("score.goals", goals)),
    treatySeals(table),
  );
}

/** @param {Table} table @param {Element} element */
export function drawTracks(table, element) {
  const { round, order, planned, active, effects, control, treaties, modules } = table.state.view;
  const facts = [round, order, planned, active, effects, control, treaties, modules.legends];
  redraw(element, facts, () => [roundTrack(table), victoryTrack(table)]);
}
