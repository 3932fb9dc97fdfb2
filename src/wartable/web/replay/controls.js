// The bar of a replay: what has just happened, the timeline, its buttons and the charts.

import { button, explain, fill, h, icon } from "../lib/dom.js";
import { offerToPlayOn } from "./again.js";
import { Charts } from "./charts.js";
import { roundStarts } from "./rounds.js";
import { t } from "./words.js";

const ICONS = {
  "round-back": "M10 5v10l-7-5zM17 5v10l-7-5z",
  back: "M5 5v10M15 5v10l-8-5z",
  play: "M6 4v12l10-6z",
  pause: "M6 4h2v12H6zM12 4h2v12h-2z",
  next: "M15 5v10M5 5v10l8-5z",
  "round-next": "M10 5v10l7-5zM3 5v10l7-5z",
};
const SPEEDS = [1, 2, 4, 0.5];
const CHARTS_HIDDEN = "wartable.charts-hidden";
const TOLD_AT_ONCE = 2;

/** @param {HTMLButtonElement} control @param {keyof ICONS} name */
function dressed(control, name) {
  control.ariaLabel = t(`control.${name}`);
  explain(control, t(`tip.${name}`));
  fill(control, icon(ICONS[name]));
  return control;
}

/** @param {keyof ICONS} name @param {() => void} press */
function transportButton(name, press) {
  return dressed(button(null, press), name);
}

export class Controls {
  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.speed = SPEEDS[0];
    this.caption = h("p", { class: "caption" });
    this.charts = new Charts(replay.shell, (events) => this.scrub(events));
    this.slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": t("timeline"),
      oninput: () => this.scrub(this.slider.valueAsNumber),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
    });
    this.toggle = button(null, () => replay.toggle());
    this.playOn = button(t("play-on"), () => {
      replay.play(false);
      if (replay.shown) offerToPlayOn(replay.shell, replay.shown);
    });
    const transport = h(
      "div",
      { class: "transport" },
      transportButton("round-back", () => this.leap(-1)),
      transportButton("back", () => this.step(-1)),
      this.toggle,
      transportButton("next", () => this.step(1)),
      transportButton("round-next", () => this.leap(1)),
      this.speedButton(),
    );
    const leave = button(t("leave"), () => this.leave(), { class: "primary" });
    this.element = h(
      "section",
      { class: "bar replay", "aria-label": t("replay"), hidden: true },
      this.charts.element,
      this.caption,
      this.slider,
      transport,
      h("div", { class: "exits" }, this.chartsButton(), this.playOn, leave),
    );
  }

  speedButton() {
    const label = () => t("speed", { times: this.speed === 0.5 ? "½" : this.speed });
    const change = () => {
      this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
      control.textContent = label();
      this.replay.play(this.replay.playing);
    };
    const control = button(label(), change, { tip: t("tip.speed") });
    return control;
  }

  chartsButton() {
    const show = (/** @type {boolean} */ shown) => {
      this.charts.element.hidden = !shown;
      control.ariaPressed = String(shown);
    };
    const control = button(t("charts"), () => {
      show(Boolean(this.charts.element.hidden));
      localStorage.setItem(CHARTS_HIDDEN, this.charts.element.hidden ? "yes" : "");
    });
    show(!localStorage.getItem(CHARTS_HIDDEN));
    return control;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.step(-1),
      ArrowDown: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.step(1),
      PageDown: () => this.leap(-1),
      PageUp: () => this.leap(1),
      " ": () => this.replay.toggle(),
      Escape: () => this.replay.stop(),
    };
    if (!keys[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** @param {number} by */
  step(by) {
    this.replay.play(false);
    this.replay.step(by);
  }

  /** To the start of a round. @param {number} by */
  leap(by) {
    this.replay.play(false);
    this.replay.leap(by, roundStarts(this.replay.shell.log.events));
  }

  /** The cursor moves at once, and the board follows. @param {number} events */
  scrub(events) {
    this.replay.play(false);
    this.point(events);
    this.replay.seek(events);
  }

  leave() {
    this.replay.stop();
    this.replay.shell.ending.show();
  }

  /** @param {number} events @param {Record<string, number[]>} [figures] */
  point(events, figures) {
    this.slider.max = String(this.replay.shell.log.events.length);
    this.slider.valueAsNumber = events;
    this.charts.point(events, figures);
  }

  /** A screen reader is not made to keep up with a running replay. @param {boolean} playing */
  showPlaying(playing) {
    dressed(this.toggle, playing ? "pause" : "play");
    this.caption.ariaLive = playing ? "off" : "polite";
  }

  /** @param {import("./frames.js").Frame} frame @param {GameEvent[]} told The events that led to it. */
  show({ view }, told) {
    const { shell } = this.replay;
    fill(
      this.caption,
      told.slice(-TOLD_AT_ONCE).map((event) => h("span", {}, shell.words(event.parts), " ")),
      !told.length && t("beginning"),
    );
    this.slider.ariaValueText = view.round ? t("position", { round: view.round }) : t("beginning");
    this.playOn.hidden = !shell.live.view.result || shell.about.view_only;
    this.playOn.disabled = Boolean(view.result);
  }
}
