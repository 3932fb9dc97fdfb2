// Bar charts of chances, as SVG, each with its numbers in a table.

import { capitalised, h, percent, svg, useStyle } from "./dom.js";
import { t } from "./words.js";

/** @typedef {{name: string, title: string, axis: string, chances: number[]}} Chart Chances for 0, 1, 2 and so on. */
/** @typedef {{label: string, first: number, chance: number}} Bar */

const [WIDTH, HEIGHT, LEFT, TOP, FOOT] = [360, 170, 42, 8, 36];
const MOST_BARS = 36;
const MOST_LABELS = 10;
const WIDEST_BAR = 44;
/** The ends of a chart that hold less than this are left out. */
const TAIL = 0.00005;

/** The counts from the first to the last that pass. @param {number[]} values @returns {[number, number]} */
function span(values) {
  return [values.findIndex((value) => value >= TAIL), values.findLastIndex((value) => value >= TAIL)];
}

/** @param {number[]} values */
function runningSums(values) {
  let sum = 0;
  return values.map((value) => (sum += value));
}

/** @param {number[]} chances */
export function total(chances) {
  return chances.reduce((sum, chance) => sum + chance, 0);
}

/** @param {number} first @param {number} last @param {number} step */
function steps(first, last, step) {
  const count = first < 0 ? 0 : Math.floor((last - first) / step) + 1;
  return Array.from({ length: count }, (_, at) => first + at * step);
}

/** Parts of one distribution, on one scale. Many counts share a bar. @param {Chart[]} charts */
export function distributionCharts(charts) {
  const spans = charts.map(({ chances }) => {
    const [below, above] = [runningSums(chances), runningSums(chances.toReversed()).toReversed()];
    return span(below.map((sum, count) => Math.min(sum, above[count])));
  });
  const step = Math.ceil(Math.max(...spans.map(([first, last]) => last - first + 1)) / MOST_BARS);
  const groups = charts.map(({ chances }, at) =>
    steps(...spans[at], step).map((first) => {
      const part = chances.slice(first, first + step);
      const label = part.length > 1 ? `${first}–${first + part.length - 1}` : String(first);
      return { label, first, chance: total(part) };
    }),
  );
  const highest = Math.max(...groups.flat().map(({ chance }) => chance));
  return charts.map((chart, at) => {
    const title = charts.length > 1 ? `${chart.title}: ${percent(total(chart.chances))}` : chart.title;
    return groups[at].length > 0 && barChart({ ...chart, title }, groups[at], highest);
  });
}

/** A chance for each setting, over the settings that make a difference. @param {Chart} chart */
export function settingsChart(chart) {
  const { chances } = chart;
  const [first, last] = span(chances.map((chance, at) => Math.abs(chance - (chances[at - 1] ?? 0))));
  const settings = steps(first, last, Math.ceil((last - first + 1) / MOST_BARS));
  const bars = settings.map((at) => ({ label: String(at), first: at, chance: chances[at] }));
  return bars.length > 1 && barChart(chart, bars, Math.max(...chances));
}

/** @param {Chart} chart @param {Bar[]} bars @param {number} highest */
function barChart({ name, title, axis }, bars, highest) {
  useStyle(new URL("./chart.css", import.meta.url));
  const unit = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1].find((size) => 4 * size >= highest) ?? 0.25;
  const lines = Math.ceil(highest / unit - 1e-9);
  const floor = HEIGHT - FOOT;
  const y = (/** @type {number} */ chance) => floor - ((floor - TOP) * chance) / (lines * unit);
  const width = Math.min(WIDEST_BAR, (WIDTH - LEFT - 8) / bars.length);
  const left = (LEFT + WIDTH - bars.length * width) / 2;
  const labelled = Math.ceil(bars.length / MOST_LABELS);
  const grid = steps(0, lines, 1).map((line) => [
    svg("line", { x1: LEFT, x2: WIDTH, y1: y(line * unit), y2: y(line * unit) }),
    svg("text", { class: "scale", x: LEFT - 5, y: y(line * unit) + 4 }, percent(line * unit)),
  ]);
  const drawn = bars.map(({ label, first, chance }, at) => [
    // The whole column answers to a finger, however low its bar.
    svg(
      "g",
      { tip: t("chart.bar", { axis: capitalised(axis), count: label, chance: percent(chance) }) },
      svg("path", { class: "column", d: `M${left + at * width} ${TOP}h${width}V${floor}h${-width}z` }),
      svg("rect", {
        x: left + (at + 0.08) * width,
        y: y(chance),
        width: 0.84 * width,
        height: floor - y(chance),
      }),
    ),
    at % labelled === 0 && svg("text", { x: left + (at + 0.5) * width, y: floor + 14 }, first),
  ]);
  const rows = bars.map(({ label, chance }) => h("tr", {}, h("td", {}, label), h("td", {}, percent(chance))));
  return h(
    "figure",
    { class: "chart", "data-chart": name },
    h("figcaption", {}, title),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("chart.label", { title, axis }) },
      grid,
      drawn,
      svg("text", { x: (LEFT + WIDTH) / 2, y: HEIGHT - 5 }, axis),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("chart.numbers")),
      h("table", {}, h("tr", {}, h("th", {}, axis), h("th", {}, t("chart.chance"))), rows),
    ),
  );
}
