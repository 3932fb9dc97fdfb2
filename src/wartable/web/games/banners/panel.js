// The scenario's goals, and how each player stands.

import { between } from "../../boards/hex/cards.js";
import { h, svg } from "../../lib/dom.js";
import { crystal } from "./art.js";
import { die, translated } from "./cards.js";
import { crystalText } from "./note.js";
import { t } from "./words.js";

/** @param {Table} table */
export function briefing(table) {
  /** @type {Banners.Content} */
  const content = table.content;
  const goals = content.goals.map(({ goal, count = 1, unit, seat, ...values }) =>
    t(`goal.${goal}`, {
      ...values,
      count,
      unit: content.cards[unit]?.name,
      player: table.state.players[seat]?.name,
    }),
  );
  const lines = [t("goal.defeat"), ...goals, t("goal.standstill", { rounds: content.quiet_rounds })];
  const aside = (/** @type {Child} */ text) => h("p", { class: "muted" }, text);
  return h(
    "details",
    { class: "bb-briefing", open: true },
    h("summary", {}, t.parts("goals", { scenario: h("b", {}, content.name) })),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    ),
    aside(translated(table, content.summary)),
    aside(t.parts("die", { faces: content.die.faces.map((face) => [" ", die(face)]) })),
    table.options.pack && aside(translated(table, content.credit)),
  );
}

/** @param {Table} table @param {string} name */
function heldCrystal(table, name) {
  /** @type {Banners.Content} */
  const { crystals } = table.content;
  const gem = crystals.find(([, each]) => each.name === name)?.[1] ?? { name };
  const label = translated(table, name);
  const about = { role: "img", "aria-label": label, tip: `${label}. ${crystalText(table, gem)}` };
  return svg("svg", { class: "bb-held", viewBox: "-22 -32 44 45", ...about }, crystal(gem.colour));
}

/** @param {Table} table @param {number} seat */
export function standing(table, seat) {
  /** @type {Banners.Content} */
  const content = table.content;
  const { view } = table.state;
  const { in_play: playing, units, strength, funds, points, crystals } = view.players[seat];
  if (!playing) return h("small", {}, t("player.out"));
  const army = /** @type {Banners.Unit[]} */ (view.units)
    .filter((unit) => unit.seat === seat && (!view.round || unit.at !== null))
    .map((unit) => content.cards[unit.card]);
  if (!view.round) {
    const purse = funds === null ? [] : [t("player.funds", { n: funds })];
    return h("small", {}, [...army.map(({ name }) => name), ...purse].join(", "));
  }
  const fact = (/** @type {string} */ text, /** @type {string} */ tip) => h("span", { tip }, text);
  const costs = army.map(({ name, cost }) => `${name} ${cost}`).join("\n");
  const needed = content.goals.find(({ goal }) => goal === "hold")?.points;
  const cap = view.turn === seat && content.activations;
  const facts = [
    fact(t("player.army", { n: units, worth: strength }), t("player.army.tip", { units: costs })),
    needed && fact(t("player.points", { n: points, needed }), t("player.points.tip")),
    cap && fact(t("player.activated", { n: view.activated.length, cap }), t("player.activated.tip")),
    crystals.length > 0 && crystals.map((/** @type {string} */ name) => heldCrystal(table, name)),
  ];
  return h("small", {}, between(facts, " · "));
}
