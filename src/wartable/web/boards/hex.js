// A board of hexes with height, for any game: columns that turn, a flat view, figures, markers and overlays.
// It knows no rule. A place is the index of a space.

import { fill, h, svg, useStyle } from "../lib/dom.js";
import { PanZoom } from "../lib/panzoom.js";
import { stillness } from "../lib/preferences.js";
import { Tray, viewControls } from "./hex/controls.js";
import { Cursor } from "./hex/cursor.js";
import { arrange, Ground, mark } from "./hex/ground.js";
import { haloed, Overlays } from "./hex/overlays.js";
import { SLAB, token, wall } from "./hex/pieces.js";
import { Projection, RADIUS } from "./hex/projection.js";
import { t } from "./hex/words.js";

await useStyle(new URL("./hex.css", import.meta.url));

/** @typedef {import("./hex/pieces.js").HexSpace} HexSpace */
/** @typedef {import("./hex/pieces.js").HexFigure} HexFigure */

/**
 * @typedef {object} HexScene
 * @property {string[]} terrain For each space; its class is `terrain-NAME`, whose CSS sets `--ground`.
 * @property {HexFigure[]} figures
 * @property {{space: number, draw: (view: Projection) => SVGElement, above?: boolean, foremost?: boolean, look?: string}[]} [markers]
 *   Each is drawn about its hex's centre: in its column's turn, or `above` all columns; if it is `foremost`, above the figures too.
 *   One is not drawn again while it has the same `look`.
 * @property {{space: number, direction: number, height: number}[]} [walls] Along edges.
 */

/**
 * @typedef {object} HexOptions
 * @property {(space: number) => void} click
 * @property {(space: number | null) => void} [hover] The pointer or the focus has come to a space, or left.
 * @property {(space: number) => Child} [describe] Shown in the corner for that space.
 * @property {(space: number) => string} [label] What a screen reader says is there.
 * @property {number} [home] An upright phone turns a wide board so that this space is at the near end.
 * @property {number} [rise] The height of a level in the picture, where a hex is 69 wide.
 * @property {boolean} [flat] Whether it is first seen from above.
 */

const STEP_MS = 110;
const NOTE_MS = 4000;
/** Pixels to a unit of the picture, below which a hex is hard to hit. */
const LEAST_SCALE = 0.45;
const CLOSE_SCALE = 0.52;
const MARGIN = 2.2 * RADIUS;
const UPRIGHT = "(max-width: 55rem) and (orientation: portrait)";

export class HexBoard {
  /** @param {HexSpace[]} spaces @param {HexOptions} options */
  constructor(spaces, options) {
    this.spaces = spaces;
    this.options = options;
    this.view = this.projection(0, options.flat ?? false);
    this.view = this.projection(this.firstTurns(), this.view.flat);
    /** @type {HexScene} */
    this.scene = { terrain: spaces.map(() => "ground"), figures: [] };
    /** @type {Map<number | string, {look: string, element: SVGGElement}>} By the figures' ids. */
    this.tokens = new Map();
    /** @type {Map<number, SVGElement>} What stands for a space in place of its hex: a figure, or a tag. */
    this.standIns = new Map();
    /** @type {number | null} */
    this.hovered = null;
    /** The spaces last brought into view; null until the board has closed in on any. @type {string | null} */
    this.followed = null;
    /** The scale of the whole board, as last laid out on an upright phone. */
    this.fitted = 0;
    this.noteTimer = 0;
    this.picture = svg("svg", { role: "group", "aria-label": t("board") });
    this.ground = new Ground(this.picture, this.view);
    this.overlays = new Overlays(this);
    this.cursor = new Cursor(this);
    this.tray = new Tray();
    this.pointer = svg("g", { class: "hex-pointer" });
    this.figures = svg("g");
    this.markers = svg("g", { "aria-hidden": "true" });
    this.foremost = svg("g", { "aria-hidden": "true" });
    this.tags = svg("g");
    const { under, over, passing } = this.overlays;
    this.picture.append(
      this.ground.element,
      this.markers,
      this.pointer,
      under,
      this.figures,
      this.foremost,
      this.tags,
      over,
      passing,
    );
    this.panZoom = new PanZoom(this.picture, this.box());
    this.panZoom.controls.append(...viewControls(this));
    this.note = h("div", { class: "board-note hex-note" });
    // The buttons come first, so that Tab leads from the board straight to the bar.
    this.element = h(
      "div",
      { class: "board hex-board" },
      this.panZoom.controls,
      options.label && h("p", { class: "hex-keys" }, t("keys")),
      this.picture,
      this.note,
      this.tray.element,
    );
    this.listen();
    new ResizeObserver(() => this.resized()).observe(this.picture);
    this.ground.shape(spaces, this.scene.terrain, this.view);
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
    let touched = false;
    const point = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType !== "touch") this.hover(event.type === "pointerleave" ? null : spaceOf(event));
    };
    this.picture.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
    this.picture.addEventListener("click", (event) => {
      const space = spaceOf(event);
      if (touched) this.tap(space);
      if (space !== null) this.options.click(space);
    });
    this.picture.addEventListener("pointerover", point);
    this.ground.plain.addEventListener("pointermove", point);
    this.picture.addEventListener("pointerleave", point);
    this.picture.addEventListener("focusout", () => {
      this.element.classList.remove("keyed");
      if (!this.picture.matches(":hover")) this.hover(null);
    });
  }

  /** A finger cannot hover, so a tap shows the note; but it must not hide the board from one who is giving orders. @param {number | null} space */
  tap(space) {
    const lit = this.lit.get(space ?? -1);
    const isEmpty = !this.scene.figures.some(({ spaces }) => spaces.includes(space ?? -1));
    this.hover(space === this.hovered || (lit && isEmpty) ? null : space);
    this.note.classList.toggle("brief", Boolean(lit));
    if (lit) this.noteTimer = setTimeout(() => this.hover(null), NOTE_MS);
  }

  /** The keyboard has come to a space. @param {number | null} space */
  visit(space) {
    this.element.classList.add("keyed");
    if (space !== null) this.panZoom.reveal([this.centre(space)], { margin: MARGIN });
    this.hover(space);
  }

  /** @param {number | null} space */
  hover(space) {
    clearTimeout(this.noteTimer);
    if (space === this.hovered) return;
    this.hovered = space;
    this.note.classList.remove("brief");
    this.point(space);
    this.describe();
    this.options.hover?.(space);
  }

  /** The note keeps to the half of the board that its space is not in. */
  describe() {
    const { hovered, note, panZoom } = this;
    fill(note, hovered !== null && this.options.describe?.(hovered));
    if (hovered === null || !note.firstChild) return;
    const [x, y] = this.centre(hovered);
    note.classList.toggle("west", x < panZoom.centre[0]);
    note.classList.toggle("north", y < panZoom.centre[1]);
  }

  /** @param {number} turns @param {boolean} flat */
  projection(turns, flat) {
    return new Projection(this.options.rise ?? 13, turns % 4, flat);
  }

  firstTurns() {
    const { home } = this.options;
    const [left, , width, height] = this.box();
    if (home === undefined || !matchMedia(UPRIGHT).matches || width * this.view.squash < height) return 0;
    return this.centre(home)[0] < left + width / 2 ? 3 : 1;
  }

  /** Look from one of four sides, or from above. @param {number} turns @param {boolean} flat */
  look(turns, flat = this.view.flat) {
    this.view = this.projection(turns, flat);
    this.panZoom.fit(this.box());
    this.followed = null;
    this.fitted &&= this.panZoom.scale(1);
    this.tokens.clear();
    this.hover(null);
    this.paint(this.scene);
    this.follow();
    this.overlays.show(this.overlays.shown);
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

  /** It leaves room for the buttons: at the right, or on an upright phone at the top. */
  box() {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    const [beside, above] = matchMedia(UPRIGHT).matches ? [0, 1.8 * RADIUS] : [RADIUS, 0];
    for (const { q, r, level } of this.spaces) {
      const [x, y] = this.view.at(q, r);
      [left, right] = [Math.min(left, x - 1.1 * RADIUS), Math.max(right, x + 1.1 * RADIUS + beside)];
      top = Math.min(top, y - level * this.view.rise - 1.6 * RADIUS - above);
      bottom = Math.max(bottom, y + 1.2 * RADIUS + SLAB);
    }
    return [left, top, right - left, bottom - top];
  }

  /** On a phone the bar grows and shrinks with each step of an order. The hexes keep their size meanwhile. */
  resized() {
    const { panZoom, fitted } = this;
    if (!panZoom.measure()) return;
    this.fitted = matchMedia(UPRIGHT).matches ? panZoom.scale(1) : 0;
    if (fitted && this.fitted) {
      panZoom.zoomBy(fitted / this.fitted);
      if (this.followed !== null) this.followed = "";
    }
    this.follow();
  }

  /** Keep whoever acts and what is on offer in view. At first, close in on them if the hexes are too small. */
  follow() {
    const { panZoom, scene, lit } = this;
    const first = this.followed === null;
    const acting = scene.figures
      .filter((figure) => figure.class === "active")
      .flatMap(({ spaces }) => spaces);
    const rank = (/** @type {number} */ space) => ["aid", "target", "picked"].indexOf(lit.get(space) ?? "");
    const spaces = [...acting, ...[...lit.keys()].sort((one, other) => rank(other) - rank(one))];
    if (first) spaces.push(...scene.figures.flatMap((figure) => figure.spaces));
    if (!spaces.length || String(spaces) === this.followed || !panZoom.measure()) return;
    this.followed = String(spaces);
    const scale = first && panZoom.scale() < LEAST_SCALE ? CLOSE_SCALE : 0;
    panZoom.reveal(
      spaces.map((space) => this.centre(space)),
      { margin: MARGIN, scale },
    );
  }

  /** A board that is being edited gives its spaces too. @param {HexScene} scene */
  paint(scene, spaces = this.spaces) {
    const { ground } = this;
    const focused = this.cursor.hasFocus;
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
    this.tokens = new Map(figures.map((figure) => [figure.id, this.token(figure)]));
    arrange(
      this.figures,
      [...this.tokens.values()].map(({ element }) => element),
    );
    fill(this.markers);
    fill(this.foremost);
    for (const { space, draw, foremost } of markers.filter(({ above }) => above))
      (foremost ? this.foremost : this.markers).append(
        this.at(space, { "data-place": space }, draw(this.view)),
      );
    this.light(focused);
    this.describe();
  }

  /** @param {HexFigure} figure */
  token(figure) {
    const look = JSON.stringify(figure);
    const drawn = this.tokens.get(figure.id);
    if (drawn?.look === look) return drawn;
    const centres = figure.spaces.map((space) => this.centre(space));
    const [x, y] = [0, 1].map((axis) => centres.reduce((sum, at) => sum + at[axis], 0) / centres.length);
    const feet = centres.map((at) => [at[0] - x, at[1] - y]);
    const attributes = {
      "data-place": figure.spaces[0],
      "data-figure": figure.id,
      transform: `translate(${x} ${y})`,
    };
    return { look, element: svg("g", attributes, token(figure, feet, this.view)) };
  }

  /**
   * Offer spaces to the mouse, the finger and the keyboard. A figure is lit with its spaces.
   * @param {Map<number, string>} lit `reach`, `risky`, `target`, `ready`, `aid` or `picked`.
   */
  highlight(lit) {
    this.ground.lit = lit;
    this.light(this.cursor.hasFocus);
    this.follow();
  }

  /** @param {boolean} focused Whether the board had the focus before it was drawn anew. */
  light(focused) {
    const { ground, lit } = this;
    ground.draw();
    this.standIns = new Map();
    for (const { id, spaces } of this.scene.figures) {
      const element = this.tokens.get(id)?.element;
      mark(element, { "data-lit": spaces.map((space) => lit.get(space)).find(Boolean) });
      if (element) this.standIns.set(spaces[0], element);
    }
    fill(this.tags);
    for (const space of lit.keys()) {
      const tag = !this.standIns.has(space) && this.beacon(space);
      if (!tag) continue;
      mark(tag, { "data-place": String(space), "data-lit": lit.get(space) });
      this.tags.append(tag);
      this.standIns.set(space, tag);
    }
    this.cursor.update(focused);
  }

  /** Something to click for a space that a bridge or a cliff hides. @param {number} space */
  beacon(space) {
    const { q, r } = this.spaces[space];
    if (this.ground.top(q, r) !== space) return this.overlays.tag(space, t("below"), "choice");
    return this.ground.isHidden(space) && this.at(space, { class: "hex-beacon" }, svg("circle", { r: 13 }));
  }

  /** The element that takes the focus for a space. @param {number} space @returns {SVGElement | null | undefined} */
  handle(space) {
    return this.standIns.get(space) ?? this.ground.columns.get(space)?.element.querySelector(".hex-top");
  }

  /** Outline one space, or none. @param {number | null} space */
  point(space) {
    const known = space !== null && space in this.spaces;
    fill(this.pointer, known && this.at(space, {}, haloed(this.view.outline(0.94))));
  }

  /** Show a figure that has been painted at the end of these spaces coming along them. @param {number | string} id @param {number[]} spaces */
  travel(id, spaces) {
    if (spaces.length < 2 || stillness()) return;
    const [x, y] = this.centre(spaces[spaces.length - 1]);
    const frames = spaces.map((space) => this.centre(space)).map((at) => `${at[0] - x}px ${at[1] - y}px`);
    this.tokens
      .get(id)
      ?.element.firstElementChild?.animate({ translate: frames }, STEP_MS * (spaces.length - 1));
  }
}
