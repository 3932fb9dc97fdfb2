// A board of hexes with height, for any game: columns that turn, a flat view, figures, markers and overlays.
// It knows no rule. A place is the index of a space.

import { button, fill, h, svg, useStyle } from "../lib/dom.js";
import { PanZoom } from "../lib/panzoom.js";
import { Ground, mark } from "./hex-ground.js";
import { SLAB, token, wall } from "./hex-pieces.js";
import { Projection, RADIUS, through } from "./hex-projection.js";

await useStyle(new URL("./hex.css", import.meta.url));

/** @typedef {import("./hex-pieces.js").HexSpace} HexSpace */
/** @typedef {import("./hex-pieces.js").HexFigure} HexFigure */

/**
 * @typedef {object} HexScene
 * @property {string[]} terrain For each space; its class is `terrain-NAME`, whose CSS sets `--ground`.
 * @property {HexFigure[]} figures
 * @property {{space: number, draw: (view: Projection) => SVGElement, above?: boolean, look?: string}[]} [markers]
 *   Each is drawn about its hex's centre: in its column's turn, or `above` all columns and figures.
 *   One is not drawn again while it has the same `look`.
 * @property {{space: number, direction: number, height: number}[]} [walls] Along edges.
 */

/**
 * @typedef {{kind: "path", spaces: number[], class?: string}
 *   | {kind: "sight", from: number, to: number, blocked?: number[]}
 *   | {kind: "arrow", space: number, direction: number, class?: string}
 *   | {kind: "tag", space: number, text: string, class?: string, click?: () => void}} HexOverlay
 *   A sight line is clear unless `blocked` is given, with the spaces to cross out. Tags on one space stack.
 */

/**
 * @typedef {object} HexOptions
 * @property {(space: number) => void} click
 * @property {(space: number | null) => void} [hover] The pointer or the focus has come to a space, or left.
 * @property {(space: number) => Child} [describe] Shown in the corner for that space.
 * @property {number} [rise] The height of a level in the picture, where a hex is 69 wide.
 * @property {boolean} [flat] Whether it is first seen from above.
 */

const STEP_MS = 110;
const EYE = 16;
const FRAME = 6 * RADIUS;

export class HexBoard {
  /** @param {HexSpace[]} spaces @param {HexOptions} options */
  constructor(spaces, options) {
    this.spaces = spaces;
    this.options = options;
    this.view = new Projection(options.rise ?? 13, 0, options.flat ?? false);
    /** @type {HexScene} */
    this.scene = { terrain: spaces.map(() => "ground"), figures: [] };
    /** @type {HexOverlay[]} */
    this.overlays = [];
    /** @type {Map<number | string, SVGGElement>} */
    this.tokens = new Map();
    /** @type {number | null} */
    this.hovered = null;
    this.picture = svg("svg", { role: "group", "aria-label": "Battlefield" });
    this.ground = new Ground(this.picture, this.view);
    this.layers = { paths: svg("g"), figures: svg("g"), tags: svg("g"), flashes: svg("g") };
    this.picture.append(this.ground.element, ...Object.values(this.layers));
    /** Whether a large board has yet to close in on the figures. */
    this.unframed = true;
    this.panZoom = new PanZoom(this.picture, this.box());
    this.note = h("div", { class: "board-note" });
    const flat = button("Flat", () => {
      this.look(this.view.turns, !this.view.flat);
      flat.ariaPressed = String(this.view.flat);
    });
    Object.assign(flat, { ariaLabel: "Flat view", ariaPressed: String(this.view.flat) });
    this.panZoom.controls.append(
      button("↺", () => this.look(this.view.turns + 5), { "aria-label": "Turn left" }),
      button("↻", () => this.look(this.view.turns + 1), { "aria-label": "Turn right" }),
      flat,
    );
    this.element = h("div", { class: "board hex-board" }, this.picture, this.note, this.panZoom.controls);
    this.listen();
    this.ground.shape(spaces, this.scene.terrain, this.view);
    this.ground.draw();
  }

  get lit() {
    return this.ground.lit;
  }

  listen() {
    const spaceOf = (/** @type {Event} */ event) => {
      const found = /** @type {Element} */ (event.target).closest("[data-place]");
      if (found) return Number(found.getAttribute("data-place"));
      const onPlain = event instanceof MouseEvent && this.ground.isLarge;
      return onPlain ? this.ground.spaceAt(this.panZoom.toPicture([event.clientX, event.clientY])) : null;
    };
    const click = (/** @type {Event} */ event) => {
      const space = spaceOf(event);
      if (space !== null) this.options.click(space);
    };
    this.picture.addEventListener("click", click);
    this.picture.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && click(event));
    this.picture.addEventListener("pointerover", (event) => this.hover(spaceOf(event)));
    this.ground.plain.addEventListener("pointermove", (event) => this.hover(spaceOf(event)));
    this.picture.addEventListener("pointerleave", () => this.hover(null));
    this.element.addEventListener("focusin", (event) => this.hover(spaceOf(event)));
  }

  /** @param {number | null} space */
  hover(space) {
    if (space === this.hovered) return;
    this.hovered = space;
    this.point(space);
    this.describe();
    this.options.hover?.(space);
  }

  describe() {
    fill(this.note, this.hovered !== null && this.options.describe?.(this.hovered));
  }

  /** Look from one of six sides, or from above. @param {number} turns @param {boolean} flat */
  look(turns, flat = this.view.flat) {
    this.view = new Projection(this.options.rise ?? 13, turns % 6, flat);
    this.panZoom.fit(this.box());
    this.unframed = true;
    this.paint(this.scene);
    this.overlay(this.overlays);
  }

  /** The centre of a space in the picture. @param {number} space */
  centre(space) {
    const { q, r, level } = this.spaces[space];
    return this.view.at(q, r, level);
  }

  /** How near the viewer a space is. @param {number} space */
  depth(space) {
    const { q, r, level } = this.spaces[space];
    return this.view.at(q, r)[1] + level / 1000;
  }

  /** A group about the centre of a space. @param {number} space @param {Record<string, any>} attributes @param {Child[]} children */
  at(space, attributes, ...children) {
    return svg("g", { ...attributes, transform: `translate(${this.centre(space).join(" ")})` }, children);
  }

  box(spaces = this.spaces) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { q, r, level } of spaces) {
      const [x, y] = this.view.at(q, r);
      [left, right] = [Math.min(left, x - 1.2 * RADIUS), Math.max(right, x + 2.2 * RADIUS)];
      top = Math.min(top, y - level * this.view.rise - 1.6 * RADIUS);
      bottom = Math.max(bottom, y + 1.2 * RADIUS + SLAB);
    }
    return [left, top, right - left, bottom - top];
  }

  /** On a large board, close in on the figures at first, and again when all that is lit is out of view. @param {number[]} lit */
  frame(lit) {
    const spaces = [...lit, ...this.scene.figures.flatMap((figure) => figure.spaces)];
    if (!this.ground.isLarge || !spaces.length) return;
    if (!this.unframed && (!lit.length || this.ground.inView(lit, 0).length)) return;
    this.unframed = false;
    const [left, top, width, height] = this.box(spaces.map((space) => this.spaces[space]));
    const [, , wide, high] = this.panZoom.box;
    this.panZoom.zoomBy(Math.min(wide / (width + FRAME), high / (height + FRAME)) / this.panZoom.zoom);
    this.panZoom.centre = [left + width / 2, top + height / 2];
    this.panZoom.show();
  }

  /** A board that is being edited gives its spaces too. @param {HexScene} scene */
  paint(scene, spaces = this.spaces) {
    const { ground } = this;
    const same = spaces === ground.spaces && ground.view === this.view;
    if (!same || scene.terrain.some((terrain, space) => terrain !== ground.terrain[space]))
      ground.shape(spaces, scene.terrain, this.view);
    this.spaces = spaces;
    this.scene = scene;
    const { markers = [], walls = [] } = scene;
    ground.dress([
      ...markers.filter(({ above }) => !above),
      ...walls.map(({ space, direction, height }) => ({
        space,
        look: `wall ${direction} ${height}`,
        draw: (/** @type {Projection} */ view) => wall(direction, height, view),
      })),
    ]);
    const nearest = (/** @type {HexFigure} */ figure) =>
      Math.max(...figure.spaces.map((at) => this.depth(at)));
    const figures = [...scene.figures].sort((one, other) => nearest(one) - nearest(other));
    this.tokens = new Map(figures.map((figure) => [figure.id, this.figure(figure)]));
    fill(
      this.layers.figures,
      [...this.tokens.values()],
      markers.map(
        ({ space, draw, above }) => above && this.at(space, { "data-place": space }, draw(this.view)),
      ),
    );
    this.highlight(ground.lit);
    this.describe();
  }

  /** @param {HexFigure} figure */
  figure(figure) {
    const centres = figure.spaces.map((space) => this.centre(space));
    const [x, y] = [0, 1].map((axis) => centres.reduce((sum, at) => sum + at[axis], 0) / centres.length);
    const feet = centres.map((at) => [at[0] - x, at[1] - y]);
    const attributes = {
      "data-place": figure.spaces[0],
      "data-figure": figure.id,
      "aria-label": figure.name,
    };
    return svg("g", { ...attributes, transform: `translate(${x} ${y})` }, token(figure, feet, this.view));
  }

  /**
   * Light spaces up, and let the keyboard reach them. A figure is lit with its spaces.
   * @param {Map<number, string>} lit `reach`, `risky`, `target`, `ready`, `aid`, `picked` or a game's own word.
   */
  highlight(lit) {
    this.frame([...lit.keys()]);
    this.ground.lit = lit;
    this.ground.draw();
    for (const { id, spaces } of this.scene.figures) {
      mark(this.tokens.get(id), { "data-lit": spaces.map((space) => lit.get(space)).find(Boolean) });
    }
  }

  /** Outline one space, or none. @param {number | null} space */
  point(space) {
    this.ground.point(space);
  }

  /** Replace the paths, sight lines, arrows and tags. @param {HexOverlay[]} overlays */
  overlay(overlays) {
    this.overlays = overlays;
    const { paths, tags } = this.layers;
    fill(paths);
    fill(tags);
    /** @type {Map<number, number>} */
    const stacked = new Map();
    for (const item of overlays) {
      if (item.kind === "path") paths.append(this.path(item.spaces, item.class));
      else if (item.kind === "sight") tags.append(this.sight(item.from, item.to, item.blocked));
      else if (item.kind === "arrow") tags.append(this.arrow(item.space, item.direction, item.class));
      else {
        const row = stacked.get(item.space) ?? 0;
        stacked.set(item.space, row + 1);
        tags.append(this.tag(item, row));
      }
    }
  }

  /** @param {number[]} spaces */
  path(spaces, kind = "") {
    const d = through(spaces.map((space) => this.centre(space)));
    const end = this.at(spaces[spaces.length - 1], {}, svg("ellipse", { rx: 9, ry: 9 * this.view.squash }));
    return svg(
      "g",
      { class: `hex-path ${kind}` },
      svg("path", { class: "halo", d }),
      svg("path", { d }),
      end,
    );
  }

  /** @param {number} from @param {number} to @param {number[]} [blocked] */
  sight(from, to, blocked) {
    const lift = this.view.flat ? 0 : EYE;
    const d = through([from, to].map((space) => this.centre(space)).map(([x, y]) => [x, y - lift]));
    const cross = () => svg("path", { class: "cross", d: `M-13 ${-13 - lift}l26 26m0-26-26 26` });
    return svg(
      "g",
      { class: blocked ? "hex-sight blocked" : "hex-sight" },
      svg("path", { class: "halo", d }),
      svg("path", { d }),
      blocked?.map((space) => this.at(space, {}, cross())),
    );
  }

  /** @param {number} space @param {number} direction */
  arrow(space, direction, kind = "") {
    const [x, y] = this.view.step(direction);
    const transform = `translate(${x * 0.55} ${y * 0.55}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
    return this.at(
      space,
      { class: `hex-arrow ${kind}` },
      svg("path", { d: "M-7-10 11 0-7 10-2 0z", transform }),
    );
  }

  /** @param {Extract<HexOverlay, {kind: "tag"}>} tag @param {number} row */
  tag({ space, text, class: kind = "", click }, row) {
    const width = 14 + 7.6 * text.length;
    const onclick = click && ((/** @type {Event} */ event) => (event.stopPropagation(), click()));
    const taken = this.scene.figures.some((figure) => figure.spaces.includes(space));
    const y = (taken ? -60 : -11) - 23 * row;
    return this.at(
      space,
      { class: `hex-tag ${kind} ${click ? "clickable" : ""}`, "data-place": space, onclick },
      svg("rect", { x: -width / 2, y, width, height: 21, rx: 10 }),
      svg("text", { y: y + 15 }, text),
    );
  }

  /** Show a figure that has been painted at the end of these spaces coming along them. @param {number | string} id @param {number[]} spaces */
  travel(id, spaces) {
    if (spaces.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [x, y] = this.centre(spaces[spaces.length - 1]);
    const frames = spaces.map((space) => this.centre(space)).map((at) => `${at[0] - x}px ${at[1] - y}px`);
    this.tokens.get(id)?.firstElementChild?.animate({ translate: frames }, STEP_MS * (spaces.length - 1));
  }

  /** A word that rises from a space and fades. @param {number} space @param {string} text @param {string} kind `bad`, `good` or none. */
  flash(space, text, kind = "") {
    const others = this.layers.flashes.querySelectorAll(`[data-over="${space}"]`).length;
    const word = svg("text", { class: `hex-flash ${kind}`, y: -36 - 22 * others }, text);
    const flash = this.at(space, { "data-over": space }, word);
    this.layers.flashes.append(flash);
    setTimeout(() => flash.remove(), 1500);
  }
}
