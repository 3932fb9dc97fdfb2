// A board of hexes with height, for any game: columns that turn, a flat view, figures, markers and overlays.
// It knows no rule. A place is the index of a space.

import { fill, h, svg, useStyle } from "../lib/dom.js";
import { PanZoom } from "../lib/panzoom.js";
import { stillness } from "../lib/preferences.js";
import { Camera } from "./hex/camera.js";
import { Tray, viewControls } from "./hex/controls.js";
import { Cursor } from "./hex/cursor.js";
import { arrange, Ground, mark } from "./hex/ground.js";
import { Overlays } from "./hex/overlays.js";
import { token, wall } from "./hex/pieces.js";
import { Pointer } from "./hex/pointer.js";
import { Projection } from "./hex/projection.js";
import { Voice } from "./hex/voice.js";
import { t } from "./hex/words.js";

await Promise.all(["./hex/picture.css", "./hex.css"].map((path) => useStyle(new URL(path, import.meta.url))));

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

export class HexBoard {
  /** @param {HexSpace[]} spaces @param {HexOptions} options */
  constructor(spaces, options) {
    this.spaces = spaces;
    this.options = options;
    this.camera = new Camera(this);
    this.view = this.projection(0, options.flat ?? false);
    this.view = this.projection(this.camera.firstTurns(), this.view.flat);
    /** @type {HexScene} */
    this.scene = { terrain: spaces.map(() => "ground"), figures: [] };
    /** @type {Map<number | string, {look: string, element: SVGGElement}>} By the figures' ids. */
    this.tokens = new Map();
    /** @type {Map<number, SVGElement>} What stands for a space in place of its hex: a figure, or a tag. */
    this.standIns = new Map();
    this.picture = svg("svg", {
      role: "group",
      "aria-label": t("board"),
      "aria-describedby": options.label && "hex-keys",
    });
    this.ground = new Ground(this.picture, this.view);
    this.overlays = new Overlays(this);
    this.cursor = new Cursor(this);
    this.tray = new Tray();
    this.voice = new Voice();
    this.pointer = new Pointer(this);
    this.figures = svg("g");
    this.markers = svg("g", { "aria-hidden": "true" });
    this.foremost = svg("g", { "aria-hidden": "true" });
    this.tags = svg("g");
    const { under, over, passing } = this.overlays;
    this.picture.append(
      this.ground.element,
      this.markers,
      this.pointer.ring,
      under,
      this.figures,
      this.foremost,
      this.tags,
      over,
      passing,
    );
    this.panZoom = new PanZoom(this.picture, this.camera.box());
    this.panZoom.controls.append(...viewControls(this));
    // The buttons come first, so that Tab leads from the board straight to the bar.
    this.element = h(
      "div",
      { class: "board hex-board" },
      this.panZoom.controls,
      options.label && h("p", { class: "hex-keys", id: "hex-keys" }, t("keys")),
      this.picture,
      this.pointer.note,
      this.tray.element,
      this.voice.element,
    );
    new ResizeObserver(() => this.camera.resized()).observe(this.picture);
    this.ground.shape(spaces, this.scene.terrain, this.view);
  }

  get lit() {
    return this.ground.lit;
  }

  /** The space that the pointer or the focus is at. */
  get hovered() {
    return this.pointer.space;
  }

  /** @param {number} turns @param {boolean} flat */
  projection(turns, flat) {
    return new Projection(this.options.rise ?? 13, turns % 4, flat);
  }

  /** Look from one of four sides, or from above. @param {number} turns @param {boolean} flat */
  look(turns, flat = this.view.flat) {
    this.view = this.projection(turns, flat);
    this.camera.reset();
    this.tokens.clear();
    this.pointer.hover(null);
    this.paint(this.scene);
    this.camera.follow();
    this.overlays.show(this.overlays.shown);
  }

  /** The centre of a space in the picture. @param {number} space */
  centre(space) {
    const { q, r, level } = this.spaces[space];
    return this.view.at(q, r, level);
  }

  /** A group about the centre of a space. @param {number} space @param {Record<string, any>} attributes @param {Child[]} children */
  at(space, attributes, ...children) {
    return svg("g", { ...attributes, transform: `translate(${this.centre(space).join(" ")})` }, children);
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
    this.stand(scene.figures);
    fill(this.markers);
    fill(this.foremost);
    for (const { space, draw, foremost } of markers.filter(({ above }) => above))
      (foremost ? this.foremost : this.markers).append(
        this.at(space, { "data-place": space }, draw(this.view)),
      );
    this.light(focused);
    this.pointer.describe();
  }

  /** The nearer are drawn over the farther. @param {HexFigure[]} figures */
  stand(figures) {
    const depth = (/** @type {number} */ space) => {
      const { q, r, level } = this.spaces[space];
      return this.view.at(q, r)[1] + level / 1000;
    };
    const nearest = (/** @type {HexFigure} */ { spaces }) => Math.max(...spaces.map(depth));
    const ranked = [...figures].sort((one, other) => nearest(one) - nearest(other));
    this.tokens = new Map(ranked.map((figure) => [figure.id, this.token(figure)]));
    const elements = [...this.tokens.values()].map(({ element }) => element);
    arrange(this.figures, elements);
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
    this.camera.follow();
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
    this.pointer.outline(space);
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
