// What a hex board shows of itself: from which side at first, and close enough to what is on offer.

import { SLAB } from "./pieces.js";
import { RADIUS } from "./projection.js";

/** Pixels to a unit of the picture, below which a hex is hard to hit. */
const LEAST_SCALE = 0.45;
const CLOSE_SCALE = 0.52;
const MARGIN = 2.2 * RADIUS;
/** What the row of buttons covers at the top of an upright phone. */
const BUTTONS = 1.8 * RADIUS;
/** When not all that is lit fits, the last of these are shown first. */
const URGENCY = ["aid", "target", "picked"];

const isUpright = () => matchMedia("(max-width: 55rem) and (orientation: portrait)").matches;

export class Camera {
  /** @param {import("../hex.js").HexBoard} board */
  constructor(board) {
    this.board = board;
    /** The spaces last brought into view; null until it has closed in on any. @type {string | null} */
    this.followed = null;
    /** The scale of the whole board, as last laid out on an upright phone. */
    this.fitted = 0;
    /** The scale that it closes in to, until the player moves the view: one glide may cut another short. */
    this.close = 0;
  }

  /** It leaves room for the buttons: at the right, or on an upright phone at the top. */
  box() {
    const { spaces, view } = this.board;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    const [beside, above] = isUpright() ? [0, BUTTONS] : [RADIUS, 0];
    for (const { q, r, level } of spaces) {
      const [x, y] = view.at(q, r);
      [left, right] = [Math.min(left, x - 1.1 * RADIUS), Math.max(right, x + 1.1 * RADIUS + beside)];
      top = Math.min(top, y - level * view.rise - 1.6 * RADIUS - above);
      bottom = Math.max(bottom, y + 1.2 * RADIUS + SLAB);
    }
    return [left, top, right - left, bottom - top];
  }

  /** The quarter turns that bring home to the near end of a wide board, on an upright phone. */
  firstTurns() {
    const { board } = this;
    const { home } = board.options;
    const [left, , width, height] = this.box();
    if (home === undefined || !isUpright() || width * board.view.squash < height) return 0;
    return board.centre(home)[0] < left + width / 2 ? 3 : 1;
  }

  /** Show the whole board again. */
  reset() {
    const { panZoom } = this.board;
    panZoom.fit(this.box());
    this.followed = null;
    this.fitted &&= panZoom.scale(1);
  }

  /** On a phone the bar grows and shrinks with each step of an order. The hexes keep their size meanwhile. */
  resized() {
    const { panZoom } = this.board;
    const before = this.fitted;
    if (!panZoom.measure()) return;
    this.fitted = isUpright() ? panZoom.scale(1) : 0;
    // A view that is already close keeps its scale by itself.
    if (this.fitted && before > this.fitted && panZoom.zoom === 1) {
      const { wanted } = panZoom;
      panZoom.zoomBy(before / this.fitted);
      wanted?.();
    }
    if (before && this.followed !== null && !panZoom.wanted) this.followed = "";
    this.follow();
  }

  /**
   * Keep whoever acts and what is on offer in view, and the other figures too unless the player has moved the view.
   * At first, close in on them if the hexes are too small.
   */
  follow() {
    const { panZoom, scene, lit } = this.board;
    const first = this.followed === null;
    const acting = scene.figures
      .filter((figure) => figure.class === "active")
      .flatMap(({ spaces }) => spaces);
    const rank = (/** @type {number} */ space) => URGENCY.indexOf(lit.get(space) ?? "");
    const spaces = [...acting, ...[...lit.keys()].sort((one, other) => rank(other) - rank(one))];
    if (first || panZoom.wanted) spaces.push(...scene.figures.flatMap((figure) => figure.spaces));
    if (!spaces.length || String(spaces) === this.followed || !panZoom.measure()) return;
    this.followed = String(spaces);
    this.reveal(spaces, first);
  }

  /** @param {number[]} spaces */
  reveal(spaces, first = false) {
    const { panZoom } = this.board;
    if (first || !panZoom.wanted) this.close = first && panZoom.scale() < LEAST_SCALE ? CLOSE_SCALE : 0;
    // On an upright phone, the margin below gives way to the buttons above.
    const lift = isUpright() ? 0.6 * BUTTONS : 0;
    const points = spaces.map((space) => this.board.centre(space)).map(([x, y]) => [x, y - lift]);
    panZoom.reveal(points, { margin: MARGIN, scale: this.close });
  }
}
