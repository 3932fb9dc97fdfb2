// Keeps the play in view, on a screen too small for the whole board or after the player has zoomed in.

import { PanZoom } from "../../lib/panzoom.js";

// Pixels to a board's unit, in which a counter's radius is 30.
const NAMES_FROM = 0.2;
const COMFORTABLE_FROM = matchMedia("(pointer: coarse)").matches ? 0.34 : NAMES_FROM;
const CLOSE_UP = 0.46;

const MARGIN = 95;
const MOST_FOLLOWED = 8;

/** @param {number[]} one @param {number[]} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export class Camera {
  /**
   * @param {SVGSVGElement} picture @param {number[]} box @param {number} unit
   * @param {number[][]} spots Each place's.
   * @param {{place: number, at: number[]}[]} exits Tags at the board's edge, each of which stands for a place beyond it.
   */
  constructor(picture, box, unit, spots, exits) {
    this.spots = spots;
    this.exits = exits;
    this.unit = unit;
    this.panZoom = new PanZoom(picture, box);
    /** @type {number | null} The place last clicked, to which a new turn returns. */
    this.home = null;
    /** Whether the last offer had no places. */
    this.idle = true;
    /** @type {(() => void) | null} An offer made before the board was on the page. */
    this.pending = null;
    /** @type {(() => void) | null} */
    this.onmove = null;
    this.panZoom.onshow = () => {
      const size = this.panZoom.scale() * unit;
      picture.classList.toggle("distant", size > 0 && size < NAMES_FROM);
      if (size) this.pending?.();
      this.onmove?.();
    };
  }

  /** A place's distance in pixels from three edges of the view. @param {number} id */
  inset(id) {
    const { centre, pixels } = this.panZoom;
    const [x, y] = this.spots[id].map((at, axis) => (at - centre[axis]) * this.panZoom.scale());
    return { top: pixels[1] / 2 + y, right: pixels[0] / 2 - x, bottom: pixels[1] / 2 - y };
  }

  /** @param {number[]} places @param {boolean} closeUp Whether to zoom in on a board that is hard to read. */
  show(places, closeUp = false) {
    const spots = places.map((id) => this.spots[id]);
    this.reveal(spots, closeUp);
  }

  /** @param {number[][]} points The most wanted first. @param {boolean} closeUp */
  reveal(points, closeUp) {
    const { panZoom, unit } = this;
    const small = panZoom.scale() * unit < COMFORTABLE_FROM;
    panZoom.reveal(points, { margin: MARGIN * unit, scale: closeUp && small ? CLOSE_UP / unit : 0 });
  }

  /** A source with its targets. For one round the back of the board, its tag is enough. @param {number} source @param {number[]} targets */
  showAround(source, targets) {
    const from = this.spots[source];
    const nearer = (/** @type {number[]} */ one, /** @type {number[]} */ other) =>
      distance(one, from) - distance(other, from);
    const ways = targets.map((id) => {
      const tags = this.exits.filter(({ place }) => place === id).map(({ at }) => at);
      return [this.spots[id], ...tags].sort(nearer)[0];
    });
    this.reveal([from, ...ways.sort(nearer).slice(0, MOST_FOLLOWED)], targets.length > 0);
  }

  /** Follow what may be clicked. @param {number[]} picked @param {number[]} open @param {boolean} deciding Whether the player is to act. */
  offer(picked, open, deciding) {
    this.pending = this.panZoom.scale() ? null : () => this.offer(picked, open, deciding);
    if (this.pending) return;
    const begins = this.idle;
    this.idle = !open.length;
    const inView = (/** @type {number} */ id) => this.panZoom.sees(this.spots[id], 30 * this.unit);
    if (picked.length > 1) this.show(picked.toReversed(), deciding || open.length > 0);
    else if (picked.length) this.showAround(picked[0], open);
    else if (open.length && (begins || !open.some(inView))) {
      // After the first click, a player who has asked for the whole board keeps it.
      this.show(this.nearest(this.home ?? this.thickest(open), open), this.home === null);
    }
  }

  /** Follow another's move, unless the player is choosing or dragging. @param {number[]} places */
  watch(places) {
    if (this.idle && !this.panZoom.pointers.size) this.show(places);
  }

  /** @param {number} to @param {number[]} places */
  nearest(to, places) {
    const away = (/** @type {number} */ id) => distance(this.spots[id], this.spots[to]);
    return places.toSorted((one, other) => away(one) - away(other)).slice(0, MOST_FOLLOWED);
  }

  /** The place with the most others around it. @param {number[]} places */
  thickest(places) {
    const around = places.map(
      (id) => places.filter((other) => distance(this.spots[id], this.spots[other]) < 400 * this.unit).length,
    );
    return places[around.indexOf(Math.max(...around))];
  }
}
