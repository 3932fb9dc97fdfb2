// An answer of the odds calculator, in words and charts.

import { distributionCharts, settingsChart } from "../lib/chart.js";
import { decimal, h, percent } from "../lib/dom.js";
import { t } from "./words.js";

/** @typedef {{territory: number, defenders: number, attackers: number | null}} Footing */

/** A sampled chance is never shown as sure. @param {{p_win: number, exact: boolean}} odds */
export function winChance({ p_win, exact }) {
  return exact
    ? percent(p_win)
    : t("win.about", { percent: Math.min(99, Math.max(1, Math.round(100 * p_win))) });
}

/** @param {{exact: boolean, interval: [number, number], battles: number}} odds */
export function sureness({ exact, interval, battles }) {
  if (exact) return t("sureness.exact");
  const [low, high] = [Math.floor(100 * interval[0]), Math.ceil(100 * interval[1])];
  return t("sureness.sampled", { battles, low, high });
}

/** The chance to win, and the survivors. @param {any} odds @param {Child} [more] */
export function outcome(odds, more) {
  const how = odds.exact ? t("sureness.exact.tip") : t("sureness.sampled.tip");
  const verdict = t.parts("win", {
    chance: h("b", { tip: t("win.tip"), tabindex: 0 }, winChance(odds)),
    sureness: h("small", { tip: how, tabindex: 0 }, `(${sureness(odds)})`),
  });
  return [
    h("p", { class: "verdict", role: "status" }, verdict),
    more,
    h("div", { class: "charts" }, distributionCharts(odds.survivors)),
  ];
}

/** @param {any} odds */
function figures(odds) {
  const means = [
    { title: t("mean.attackers"), tip: t("mean.tip"), value: odds.mean_attackers_left },
    { title: t("mean.defenders"), tip: t("mean.tip"), value: odds.mean_defenders_left },
  ];
  const rows = [...(odds.survivors.length > 1 ? means : []), ...odds.figures].map(
    ({ title, tip, value, is_chance }) =>
      h("div", { tip }, h("dt", {}, title), h("dd", {}, is_chance ? percent(value) : decimal(value, 2))),
  );
  return h("dl", { class: "figures" }, rows);
}

/** @param {{defenders: number, then: number[], chain: number[]}} odds */
function chain({ defenders, then, chain }) {
  const stages = [defenders, ...then].map((count, at) =>
    h(
      "li",
      { style: { "--full": `${100 * chain[at]}%` }, tip: t("chain.tip") },
      h("b", {}, percent(chain[at])),
      t("chain.stage", { number: at + 1, defenders: count }),
    ),
  );
  return h("section", {}, h("h3", {}, t("chain.title")), h("ol", { class: "chain" }, stages));
}

/** @param {Footing[]} footings @param {boolean} chained */
function footingTable(footings, chained) {
  /** @param {string} title @param {(footing: Footing) => Child} cell */
  const row = (title, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      footings.map((footing) => h("td", { tip: footing.attackers && t("stop.tip", footing) }, cell(footing))),
    );
  const table = h(
    "table",
    {},
    chained && row(t("stop.territory"), ({ territory }) => territory),
    row(t("stop.against"), ({ defenders }) => defenders),
    row(t("stop.go-on"), ({ attackers }) => attackers ?? t("stop.far-more")),
  );
  return h("div", { class: "footings", tabindex: 0, role: "region", "aria-label": t("stop.title") }, table);
}

/** @param {any} stop @param {number} attackers */
function advice(stop, attackers) {
  const needed = stop.go_on_with[0].attackers;
  if (needed === null) return t("stop.far-too-weak");
  if (needed > attackers) return t("stop.too-weak", { needed });
  return t("stop.outcome", { chance: percent(stop.p_win), left: decimal(stop.mean_attackers_left, 2) });
}

/** @param {any} odds */
function stopping({ stop, limits, then, attackers }) {
  return h(
    "section",
    {},
    h("h3", {}, t("stop.title")),
    h("p", {}, t("stop.meaning", { chance: percent(stop.below) })),
    footingTable(stop.go_on_with, then.length > 0),
    h("p", {}, advice(stop, attackers), " ", stop.note),
    h("div", { class: "charts" }, limits.map(settingsChart)),
  );
}

/** @param {any} odds */
export function report(odds) {
  return [outcome(odds, figures(odds)), odds.then.length > 0 && chain(odds), odds.stop && stopping(odds)];
}
