// An answer of the odds calculator, in words and charts.

import { distributionCharts, settingsChart } from "../lib/chart.js";
import { h, percent } from "../lib/dom.js";

/** @typedef {{territory: number, defenders: number, attackers: number | null}} Footing */

/** A sampled chance is never shown as sure. @param {{p_win: number, exact: boolean}} odds */
export function winChance({ p_win, exact }) {
  return exact ? percent(p_win) : `About ${Math.min(99, Math.max(1, Math.round(100 * p_win)))}%`;
}

/** @param {{exact: boolean, interval: [number, number], battles: number}} odds */
export function sureness({ exact, interval, battles }) {
  if (exact) return "exact";
  const [low, high] = [Math.floor(100 * interval[0]), Math.ceil(100 * interval[1])];
  return `sampled from ${battles} battles; 95% interval ${low}–${high}%`;
}

/** The chance to win, and the survivors. @param {any} odds @param {Child} [more] */
export function outcome(odds, more) {
  return [
    h(
      "p",
      { class: "verdict", role: "status" },
      h("b", {}, winChance(odds)),
      " to win ",
      h("small", {}, `(${sureness(odds)})`),
    ),
    more,
    h("div", { class: "charts" }, distributionCharts(odds.survivors)),
  ];
}

/** @param {any} odds */
function figures(odds) {
  const means = [
    { title: "Attackers left, on average", value: odds.mean_attackers_left },
    { title: "Defenders left, on average", value: odds.mean_defenders_left },
  ];
  const rows = [...(odds.survivors.length > 1 ? means : []), ...odds.figures].map(
    ({ title, value, is_chance }) =>
      h("div", {}, h("dt", {}, title), h("dd", {}, is_chance ? percent(value) : value.toFixed(2))),
  );
  return h("dl", { class: "figures" }, rows);
}

/** @param {{defenders: number, then: number[], chain: number[]}} odds */
function chain({ defenders, then, chain }) {
  const stages = [defenders, ...then].map((count, at) =>
    h(
      "li",
      { style: { "--full": `${100 * chain[at]}%` } },
      h("b", {}, percent(chain[at])),
      `Territory ${at + 1}, held by ${count}`,
    ),
  );
  return h(
    "section",
    {},
    h("h3", {}, "The chance to clear each territory"),
    h("ol", { class: "chain" }, stages),
  );
}

/** @param {Footing[]} footings @param {boolean} chained */
function footingTable(footings, chained) {
  /** @param {string} title @param {(footing: Footing) => Child} cell */
  const row = (title, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      footings.map((footing) => h("td", {}, cell(footing))),
    );
  const table = h(
    "table",
    {},
    chained && row("In territory", ({ territory }) => territory),
    row("Against", ({ defenders }) => defenders),
    row("Go on with", ({ attackers }) => attackers ?? "far more"),
  );
  return h("div", { class: "footings", tabindex: 0, role: "region", "aria-label": "When to stop" }, table);
}

/** @param {any} odds */
function stopping({ stop, limits, then, attackers }) {
  const needed = stop.go_on_with[0].attackers;
  const advice =
    needed === null || needed > attackers
      ? `Do not begin: that takes ${needed ?? "far more"} attackers.`
      : `If you stop so, you win ${percent(stop.p_win)}, and ${stop.mean_attackers_left.toFixed(2)} attackers are left on average.`;
  return h(
    "section",
    {},
    h("h3", {}, "When to stop"),
    h("p", {}, `With fewer attackers than these, your chance is below ${percent(stop.below)}.`),
    footingTable(stop.go_on_with, then.length > 0),
    h("p", {}, advice, " ", stop.note),
    h("div", { class: "charts" }, limits.map(settingsChart)),
  );
}

/** @param {any} odds */
export function report(odds) {
  return [outcome(odds, figures(odds)), odds.then.length > 0 && chain(odds), odds.stop && stopping(odds)];
}
