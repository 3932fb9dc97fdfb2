// Plays the past back on the board: what a returning player missed, or the whole game on a timeline.

import { useStyle } from "../lib/dom.js";
import { Controls } from "./controls.js";
import { Frames } from "./frames.js";

await useStyle(new URL("./replay.css", import.meta.url));

/** @typedef {import("./frames.js").Frame} Frame */

const WORTH_PLAYING_BACK = 4;
const MOVE_MS = 700;

export class Replay {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    /** @type {Frames | null} Only while a replay is open. */
    this.frames = null;
    /** @type {Frame | null} The frame on the board; null while the board shows the game as it stands. */
    this.shown = null;
    /** @type {{since: number, count: number} | null} */
    this.unseen = null;
    this.greeted = false;
    this.acted = 0;
    this.playing = false;
    this.timer = 0;
    /** Moves through the past are made in turn, since one may have to wait for the server. */
    this.queue = Promise.resolve();
    this.queued = 0;
    /** @type {number | null} The point to which the timeline has been dragged, until the board shows it. */
    this.sought = null;
    this.controls = new Controls(this);
    this.element = this.controls.element;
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
    this.shell.strips.draw();
  }

  /** @param {number} since The number of the first event to play. */
  async start(since) {
    this.dismiss();
    this.frames = new Frames(this.shell.link);
    await this.seek(since);
    this.controls.charts.load();
    this.controls.slider.focus({ preventScroll: true });
    this.play(true);
  }

  stop() {
    this.play(false);
    this.shown = this.frames = this.sought = null;
    this.shell.log.stopAt(null);
    this.shell.present();
  }

  /** @param {boolean} on */
  play(on) {
    clearInterval(this.timer);
    this.playing = on && this.shown !== null;
    if (this.playing) this.timer = setInterval(() => this.tick(), MOVE_MS / this.controls.speed);
    this.controls.showPlaying(this.playing);
  }

  async toggle() {
    if (!this.playing && this.shown?.view.result) await this.seek(0);
    this.play(!this.playing);
  }

  /** At its end, the replay of a game that goes on gives way to the game. */
  tick() {
    if (this.queued || !this.shown) return;
    if (this.shown.events < this.shell.log.events.length) this.step(1);
    else if (this.shell.live.view.result) this.play(false);
    else this.stop();
  }

  /** Of several points that wait, only the last is gone to. @param {number} events */
  seek(events) {
    this.sought = events;
    return this.inTurn(async () => {
      if (this.sought !== null) await this.go(this.sought);
    });
  }

  /** One move on, or one back. @param {number} by */
  step(by) {
    return this.inTurn(async (at) => {
      if (by < 0) return this.go(at - 1);
      const after = (await this.frames?.around(at))?.after;
      if (after) await this.go(after.events, true);
    });
  }

  /** To the move with which the next or the last round began. @param {number} by @param {GameEvent[]} starts */
  leap(by, starts) {
    return this.inTurn(async (at) => {
      const before = (await this.frames?.around(at))?.before?.events ?? 0;
      const start =
        by < 0 ? starts.findLast(({ number }) => number < before) : starts.find(({ number }) => number >= at);
      if (!start) return this.go(by < 0 ? 0 : this.shell.log.events.length);
      const found = await this.frames?.around(start.number);
      if (found) await this.go(found.frame.events > start.number ? 0 : found.after.events);
    });
  }

  /** @param {(at: number) => Promise<void>} move Gets the point that is shown when its turn comes. */
  inTurn(move) {
    this.queued++;
    this.queue = this.queue
      .then(() => move(this.shown?.events ?? 0))
      .catch(reportError)
      .finally(() => this.queued--);
    return this.queue;
  }

  /** Show the last frame up to that point. @param {number} events */
  async go(events, animated = false) {
    const { frames } = this;
    const found = await frames?.around(events);
    if (frames !== this.frames) return;
    if (this.sought === events) this.sought = null;
    if (!found) return this.play(false);
    const told = this.shell.log.events.slice(found.before?.events ?? 0, found.frame.events);
    this.shown = found.frame;
    if (this.sought === null) this.controls.point(Math.max(events, found.frame.events), found.frame.figures);
    this.controls.show(found.frame, told);
    this.shell.log.stopAt(found.frame.events);
    this.shell.present(animated ? told : []);
  }
}
