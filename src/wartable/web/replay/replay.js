// Plays the past back on the board: what a returning player missed, or the whole game on a timeline.

import { button, h, useStyle } from "../lib/dom.js";

await useStyle(new URL("./replay.css", import.meta.url));

/** @typedef {{events: number, view: TableState["view"]}} Frame */

const WORTH_PLAYING_BACK = 4;

export class Replay {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    /** @type {Frame[]} A stretch of the past, as far as the server has sent it. */
    this.frames = [];
    /** @type {Frame | null} The frame on the board; null while the board shows the game as it stands. */
    this.shown = null;
    /** @type {{since: number, count: number} | null} */
    this.unseen = null;
    this.greeted = false;
    this.acted = 0;
    this.timer = 0;
    this.seeking = 0;
    this.caption = h("p", { class: "caption" });
    this.slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": "Timeline",
      onchange: () => this.seek(this.slider.valueAsNumber),
    });
    this.toggle = button("Pause", () => this.play(!this.timer));
    const step = (/** @type {string} */ label, /** @type {number} */ by) =>
      button(label, () => {
        this.play(false);
        this.step(by);
      });
    const controls = h(
      "div",
      { class: "row" },
      step("Back", -1),
      this.toggle,
      step("Next", 1),
      this.slider,
      button("To the present", () => this.stop(), { class: "primary" }),
    );
    this.element = h(
      "div",
      { class: "bar replay", hidden: true },
      h("div", { class: "asking" }, this.caption, controls),
    );
  }

  /** Note what the seat has seen, and on its first sight of the table what it has missed. @param {TableState} state */
  follow({ seat, online, afresh, last_acted: acted }) {
    if (seat === null || !online) return;
    if (afresh) this.acted = acted ?? 0;
    const [name, total] = [`wartable.seen.${this.shell.id}.${seat}`, this.shell.log.events.length];
    const since = Math.max(this.acted, Number(localStorage.getItem(name)));
    if (!this.greeted)
      this.unseen = since && total - since >= WORTH_PLAYING_BACK ? { since, count: total - since } : null;
    this.greeted ||= !document.hidden;
    // What was missed stays on offer, after a reload too, until it is played back or dismissed.
    if (!document.hidden && !this.unseen) localStorage.setItem(name, String(total));
  }

  dismiss() {
    this.unseen = null;
    this.follow(this.shell.live);
    this.shell.drawBanners();
  }

  /** @param {number} since The number of the first event to play. */
  async start(since) {
    this.dismiss();
    await this.seek(since);
    this.play(true);
  }

  stop() {
    this.play(false);
    this.seeking++;
    [this.shown, this.frames] = [null, []];
    this.shell.present();
  }

  /** @param {boolean} on */
  play(on) {
    clearInterval(this.timer);
    const pause = Math.max(150, 1000 * (this.shell.pace.pause() ?? 0.6));
    this.timer = on && this.shown ? setInterval(() => this.step(1), pause) : 0;
    this.toggle.textContent = this.timer ? "Pause" : "Play";
  }

  /** Show the last frame with at most so many events. @param {number} events */
  async seek(events) {
    const turn = ++this.seeking;
    if (!(this.frames[0]?.events <= events && events < (this.frames.at(-1)?.events ?? 0))) {
      const { value } = await this.shell.link.ask("history", { since: Math.max(0, events - 20) });
      if (!value || turn !== this.seeking) return;
      this.frames = value;
    }
    this.show(this.frames.findLast((frame) => frame.events <= events) ?? this.frames[0], false);
  }

  /** @param {number} by */
  async step(by) {
    const at = this.shown?.events ?? 0;
    if (by < 0) return this.seek(Math.max(0, at - 1));
    if (at >= this.shell.log.events.length) return this.stop();
    if (this.frames.at(-1)?.events === at) await this.seek(at);
    const next = this.frames.find((frame) => frame.events > at);
    if (next && this.shown) this.show(next, true);
  }

  /** @param {Frame} frame @param {boolean} animated */
  show(frame, animated) {
    const { events } = this.shell.log;
    const before =
      this.frames.findLast((earlier) => earlier.events < frame.events)?.events ?? frame.events - 1;
    const told = events.slice(Math.max(0, before), frame.events);
    this.shown = frame;
    this.slider.max = String(events.length);
    this.slider.valueAsNumber = frame.events;
    this.caption.replaceChildren(
      ...told.slice(-2).flatMap((event) => [...this.shell.words(event.parts), " "]),
    );
    this.shell.present(animated ? told : []);
  }
}
