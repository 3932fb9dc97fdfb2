// A stretch of the past as the seat saw it. A point in time is the count of the events that it had seen.

/** @typedef {{events: number, view: TableState["view"], figures: Record<string, number[]>}} Frame */

/** So many events before a point are fetched with it, for stepping back. */
const RUN_UP = 20;
/** The server takes no more requests for the past than this allows. */
const PATIENCE_MS = 400;
const TRIES = 3;

export class Frames {
  /** @param {import("../table/link.js").Link} link */
  constructor(link) {
    this.link = link;
    /** @type {Frame[]} */
    this.held = [];
  }

  /** The last frame up to that point, and its neighbours; null if the server gives none. @param {number} events */
  async around(events) {
    const { held } = this;
    const covered = held.length > 0 && held[0].events < events && events < held[held.length - 1].events;
    if (!covered && !(await this.fetch(Math.max(0, events - RUN_UP)))) return null;
    const at = Math.max(
      0,
      this.held.findLastIndex((frame) => frame.events <= events),
    );
    return { before: this.held[at - 1], frame: this.held[at], after: this.held[at + 1] };
  }

  /** @param {number} since */
  async fetch(since) {
    for (let tried = 0; tried < TRIES; tried++) {
      const { value } = await this.link.ask("history", { since });
      if (value) return (this.held = value);
      await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    }
    return null;
  }
}
