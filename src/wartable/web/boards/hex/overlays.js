// What is drawn over a hex board for a while: paths, sight lines, arrows, tags and flashes.

import { fill, svg } from "../../lib/dom.js";
import { through } from "./projection.js";

/**
 * @typedef {{kind: "path", spaces: number[], class?: string}
 *   | {kind: "sight", from: number, to: number, blocked?: number[]}
 *   | {kind: "arrow", space: number, direction: number}
 *   | {kind: "tag", space: number, text: string, class?: string}} HexOverlay
 *   A sight line is clear unless `blocked` is given, with the spaces to cross out. Tags on one space stack.
 */

const EYE = 16;
const FLASH_MS = 1500;
/** The height of a flash in the picture, and the least on the screen. */
const FLASH_SIZE = 23;
const FLASH_PIXELS = 15;
/** As far as `hex-rise` lifts it. */
const FLASH_RISE = 26;
const SHOT_MS = 1000;

export class Overlays {
  /** @param {import("../hex.js").HexBoard} board */
  constructor(board) {
    this.board = board;
    /** @type {HexOverlay[]} */
    this.shown = [];
    /** @type {{element: SVGElement, x: number, y: number, half: number}[]} Each with its centre and half its width. */
    this.flashes = [];
    /** The layer under the figures, and the two over them. */
    this.under = svg("g", { class: "hex-overlay", "aria-hidden": "true" });
    this.over = svg("g", { class: "hex-overlay", "aria-hidden": "true" });
    this.passing = svg("g", { class: "hex-overlay", "aria-hidden": "true" });
  }

  /** Replace them all. @param {HexOverlay[]} overlays */
  show(overlays) {
    this.shown = overlays;
    fill(this.under);
    fill(this.over);
    /** @type {Map<number, number>} */
    const stacked = new Map();
    for (const item of overlays) {
      if (item.kind === "path") this.under.append(this.path(item.spaces, item.class));
      else if (item.kind === "sight") {
        this.under.append(this.sight(item.from, item.to, item.blocked ? "blocked" : ""));
        this.over.append(...(item.blocked ?? []).map((space) => this.cross(space)));
      } else if (item.kind === "arrow") this.over.append(this.arrow(item.space, item.direction));
      else {
        const row = stacked.get(item.space) ?? 0;
        stacked.set(item.space, row + 1);
        this.over.append(this.tag(item.space, item.text, item.class, row));
      }
    }
  }

  /** @param {number[]} spaces */
  path(spaces, kind = "") {
    const { board } = this;
    const d = through(spaces.map((space) => board.centre(space)));
    const end = board.at(spaces[spaces.length - 1], {}, svg("ellipse", { rx: 9, ry: 9 * board.view.squash }));
    return svg("g", { class: `hex-path ${kind}` }, haloed(d), end);
  }

  get eye() {
    return this.board.view.flat ? 0 : EYE;
  }

  /** @param {number} from @param {number} to @param {string} kind */
  sight(from, to, kind) {
    const ends = [from, to].map((space) => this.board.centre(space)).map(([x, y]) => [x, y - this.eye]);
    return svg("g", { class: `hex-sight ${kind}` }, haloed(through(ends)));
  }

  /** @param {number} space */
  cross(space) {
    return this.board.at(
      space,
      { class: "hex-sight cross" },
      haloed(`M-13 ${-13 - this.eye}l26 26m0-26-26 26`),
    );
  }

  /** @param {number} space @param {number} direction */
  arrow(space, direction) {
    const [x, y] = this.board.view.step(direction);
    const transform = `translate(${x * 0.55} ${y * 0.55}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
    return this.board.at(
      space,
      { class: "hex-arrow" },
      svg("path", { d: "M-7-10 11 0-7 10-2 0z", transform }),
    );
  }

  /** @param {number} space @param {string} text */
  tag(space, text, kind = "", row = 0) {
    const width = 16 + 8.4 * text.length;
    const taken = this.board.scene.figures.some((figure) => figure.spaces.includes(space));
    const y = (taken ? -64 : -12) - 26 * row;
    return this.board.at(
      space,
      { class: `hex-tag ${kind}` },
      svg("rect", { x: -width / 2, y, width, height: 24, rx: 12 }),
      svg("text", { y: y + 17 }, text),
    );
  }

  /**
   * A word that rises from a space and fades. It takes the place of any that it would cover.
   * @param {number} space @param {string} text @param {string} kind `bad`, `good` or none.
   */
  flash(space, text, kind = "") {
    const { board } = this;
    const size = Math.max(FLASH_SIZE, FLASH_PIXELS / (board.panZoom.scale() || 1));
    const [x, y] = board.centre(space);
    const half = 0.33 * size * text.length;
    for (const other of this.flashes)
      if (Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < size + FLASH_RISE)
        other.element.remove();
    const word = svg("text", { class: `hex-flash ${kind}`, y: -36, "font-size": size }, text);
    const element = board.at(space, {}, word);
    this.flashes = [...this.flashes.filter((other) => other.element.isConnected), { element, x, y, half }];
    this.pass(element, FLASH_MS);
    board.tray.avoid(y < board.panZoom.centre[1]);
  }

  /** The line of an attack that has just been made. @param {number} from @param {number} to */
  shot(from, to) {
    this.pass(this.sight(from, to, "shot"), SHOT_MS);
  }

  /** @param {SVGElement} drawn @param {number} milliseconds */
  pass(drawn, milliseconds) {
    this.passing.append(drawn);
    setTimeout(() => drawn.remove(), milliseconds);
  }
}

/** A line with a dark edge. @param {string} d */
export function haloed(d) {
  return [svg("path", { class: "halo", d }), svg("path", { d })];
}
