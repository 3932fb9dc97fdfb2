// The course of a game: a chart for each measure, with a line for each seat and one cursor through all.

import { send } from "../lib/api.js";
import { decimal, fill, h, segments, signed, svg } from "../lib/dom.js";
import { keyTo } from "../lib/keys.js";
import { seatMark, seatStyle } from "../lib/seats.js";
import { roundStarts } from "./rounds.js";
import { t } from "./words.js";

/** @typedef {import("../table/table.js").Shell} Shell */
/** @typedef {{events: number[], measures: Record<string, number[][]>}} Course A figure by point and seat. */

const DASHES = ["none", "7 2", "2 2", "7 2 2 2"];
const MOST_ROUND_LABELS = 8;
/** In percent of the width: rounds differ in length, and the labels of short ones would touch. */
const LEAST_LABEL_GAP = 11;

export class Charts {
  /** @param {Shell} shell @param {(events: number) => void} pointed The user points at that moment. */
  constructor(shell, pointed) {
    this.shell = shell;
    this.pointed = pointed;
    /** @type {Course} */
    this.course = { events: [], measures: {} };
    /** @type {Chart[]} */
    this.charts = [];
    this.cursor = Infinity;
    /** @type {Record<string, number[]> | undefined} */
    this.exact = undefined;
    this.element = h("div", { class: "course" });
  }

  async load() {
    const { id, live } = this.shell;
    const path = `tables/${id}/charts${live.seat === null ? "" : `?seat=${live.seat}`}`;
    try {
      this.course = await (await send(path, { key: keyTo(id) })).json();
      this.draw();
    } catch (error) {
      fill(this.element, h("p", { class: "failure" }, t("charts.failed", { cause: Object(error).message })));
    }
  }

  draw() {
    const { events, measures } = this.course;
    const names = events.length > 1 ? Object.keys(measures) : [];
    this.element.hidden = !names.length;
    this.charts = names.map((name) => new Chart(this.shell, name, events, measures[name], this.pointed));
    // A narrow screen has room for one at a time.
    const choose = (/** @type {string} */ chosen) =>
      this.charts.forEach(({ name, element }) => element.classList.toggle("chosen", name === chosen));
    /** @type {[string, string][]} */
    const tabs = names.map((name) => [name, t(`measure.${name}`)]);
    fill(
      this.element,
      names.length > 1 && segments(t("charts"), tabs, names[0], choose),
      this.charts.map((chart) => chart.element),
    );
    choose(names[0]);
    this.point(this.cursor, this.exact);
  }

  /** @param {number} events @param {Record<string, number[]>} [exact] The figures then, if they are known. */
  point(events, exact) {
    [this.cursor, this.exact] = [events, exact];
    for (const chart of this.charts) chart.point(events, exact?.[chart.name]);
  }
}

/** It is drawn in percent of its box, so that it takes any size and its text keeps its own. */
class Chart {
  /**
   * @param {Shell} shell @param {string} name @param {number[]} times @param {number[][]} points
   * @param {(events: number) => void} pointed
   */
  constructor(shell, name, times, points, pointed) {
    this.name = name;
    this.times = times;
    this.points = points;
    this.start = times[0];
    this.end = times[times.length - 1];
    this.top = Math.ceil(Math.max(1, ...points.flat().map(Math.abs)));
    this.bottom = name === "luck" ? -this.top : 0;
    const { players } = shell.live;
    this.marks = players.map((_, seat) => h("span", { class: "rider" }, seatMark(seat)));
    this.figures = players.map(() => h("b"));
    this.line = h("span", { class: "cursor" });
    const title = t(`measure.${name}`);
    const aim = (/** @type {PointerEvent} */ event) => {
      if (event.type === "pointerdown") plot.setPointerCapture(event.pointerId);
      if (!plot.hasPointerCapture(event.pointerId)) return;
      const { left, width } = plot.getBoundingClientRect();
      const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
      pointed(Math.round(this.start + share * (this.end - this.start)));
    };
    const plot = h(
      "div",
      {
        class: "plot",
        role: "img",
        "aria-label": [title, ...players.map((player, seat) => this.summary(seat, player.name))].join(". "),
        onpointerdown: aim,
        onpointermove: aim,
      },
      this.drawing(roundStarts(shell.log.events)),
      this.line,
      this.marks,
    );
    const legend = players.map((player, seat) =>
      h(
        "li",
        { tip: player.name },
        seatMark(seat),
        h("span", { class: "unseen" }, player.name),
        this.figures[seat],
      ),
    );
    this.element = h(
      "figure",
      { "data-measure": name },
      h("figcaption", {}, h("span", { tip: t(`meaning.${name}`), tabindex: 0 }, title), h("ul", {}, legend)),
      plot,
    );
  }

  /** @param {number} events */
  x(events) {
    return 100 * Math.min(1, Math.max(0, (events - this.start) / (this.end - this.start)));
  }

  /** @param {number} figure */
  y(figure) {
    return 100 * Math.min(1, Math.max(0, (this.top - figure) / (this.top - this.bottom)));
  }

  /** A part of a point counts as a whole one, as in the games' panels. @param {number} figure */
  written(figure) {
    return this.bottom < 0 ? signed(figure) : decimal(Math.ceil(figure));
  }

  /** For those who cannot see the line. @param {number} seat @param {string} name */
  summary(seat, name) {
    const line = this.points.map((point) => point[seat]);
    const [first, highest, last] = [line[0], Math.max(...line), line[line.length - 1]].map((figure) =>
      this.written(figure),
    );
    return t("charts.line", { name, first, highest, last });
  }

  /** The rounds that have room for a label. @param {GameEvent[]} rounds */
  labelled(rounds) {
    const every = Math.ceil(rounds.length / MOST_ROUND_LABELS);
    let free = 0;
    return rounds.filter(({ number }, at) => {
      if (at % every || number >= this.end || this.x(number) < free) return false;
      free = this.x(number) + LEAST_LABEL_GAP;
      return true;
    });
  }

  /** @param {GameEvent[]} rounds */
  drawing(rounds) {
    const marked = this.labelled(rounds);
    const grid = [`M0 ${this.y(0)}H100`, ...marked.map(({ number }) => `M${this.x(number)} 0V100`)];
    const lines = this.marks.map((_, seat) =>
      svg("polyline", {
        style: seatStyle(seat),
        "stroke-dasharray": DASHES[seat % DASHES.length],
        points: this.points.map((point, at) => `${this.x(this.times[at])},${this.y(point[seat])}`).join(" "),
      }),
    );
    return [
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("path", { d: grid.join("") }),
        lines,
      ),
      [this.top, 0].map((figure) =>
        h("small", { class: "scale", style: { top: `${this.y(figure)}%` } }, this.written(figure)),
      ),
      marked.map(({ number, values }) =>
        h("small", { class: "tick", style: { left: `${this.x(number)}%` } }, values.round),
      ),
    ];
  }

  /** Without exact figures, those last charted by then. @param {number} events @param {number[]} [exact] */
  point(events, exact) {
    const at = this.times.findLastIndex((time) => time <= events);
    const left = `${this.x(events)}%`;
    this.line.style.left = left;
    (exact ?? this.points[Math.max(0, at)]).forEach((figure, seat) => {
      Object.assign(this.marks[seat].style, { left, top: `${this.y(figure)}%` });
      this.figures[seat].textContent = this.written(figure);
    });
  }
}
