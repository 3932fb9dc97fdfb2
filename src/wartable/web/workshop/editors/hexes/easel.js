// The board as a surface to paint on, by mouse, finger or keyboard.

import { HexBoard } from "../../../boards/hex.js";
import { column } from "../../../boards/hex/pieces.js";
import { RADIUS, through } from "../../../boards/hex/projection.js";
import { fill, h, svg } from "../../../lib/dom.js";
import { around, cellOf, TERRAINS } from "./draft.js";
import { described } from "./legend.js";
import { Mirror } from "./mirror.js";
import { sceneOf } from "./scene.js";
import { TOOLS } from "./tools.js";
import { t } from "./words.js";

/** @typedef {import("./draft.js").Cell} Cell */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{cell: Cell, under: boolean, beside?: Cell}} Aim `under` is for the ground under a bridge, and `beside` lies across the nearest edge. */
/** @typedef {{done: Set<string>, removes?: boolean, last?: number[]}} Stroke */

const TALLEST = 90;
/** In the picture, between the points at which a quick drag is sampled. */
const STRIDE = 30;
const TAP = 8;
/** Pixels to a unit of the picture, where a hex is 69 wide. */
const [LEAST_SCALE, CLOSE_SCALE] = [0.3, 0.5];
/** Columns and rows. Page Up and Page Down take the other diagonal. @type {Record<string, number[]>} */
const KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [1, -1],
  PageDown: [1, 1],
};

export class Easel {
  /** @param {Draft} draft @param {HexSupplies} supplies @param {HexSettings} settings @param {HexEdit} edit */
  constructor(draft, supplies, settings, edit) {
    this.draft = draft;
    this.supplies = supplies;
    this.settings = settings;
    this.edit = edit;
    this.board = new HexBoard(sceneOf(draft, supplies).spaces, { click() {}, flat: true });
    this.element = this.board.element;
    this.element.classList.add("hs-field", "hx-easel");
    this.guides = svg("g", { class: "hx-guides" });
    /** On a large map, what the stroke has touched. The map itself is slow to draw, and waits for its end. */
    this.wet = svg("g", { class: "hx-wet" });
    this.status = h("div", { class: "board-note hx-status", "aria-live": "polite" });
    this.element.append(this.status);
    const { picture } = this.board;
    picture.append(this.wet, this.guides);
    picture.setAttribute("tabindex", "0");
    picture.setAttribute("role", "application");
    picture.ariaLabel = t("easel");
    /** @type {Aim | null} */
    this.aim = null;
    /** @type {Stroke | null} */
    this.stroke = null;
    /** @type {Cell | null} The first hex of an edge that the keyboard is choosing. */
    this.pinned = null;
    this.size = "";
    this.listen();
    this.element.addEventListener("click", () => this.drawGuides());
  }

  get isWet() {
    return this.stroke !== null && this.board.ground.isLarge;
  }

  /** @param {Stroke | null} stroke The next one. */
  endStroke(stroke = null) {
    this.stroke = null;
    if (this.wet.firstChild) this.show(this.draft);
    this.stroke = stroke;
  }

  /** @param {Draft} draft */
  show(draft) {
    const { board } = this;
    this.draft = draft;
    if (this.isWet) return;
    fill(this.wet);
    const size = `${draft.width} ${draft.height}`;
    const { spaces, scene } = sceneOf(draft, this.supplies);
    board.paint(scene, spaces);
    board.options.rise = Math.min(13, TALLEST / Math.max(1, board.ground.highest));
    if (size !== this.size) this.reframe();
    this.size = size;
    this.drawGuides();
  }

  /** Shows the whole map, or its middle if the hexes would be too small for a finger. */
  reframe() {
    const { board, draft } = this;
    if (this.size) board.look(board.view.turns);
    if (board.panZoom.scale() < LEAST_SCALE && matchMedia("(pointer: coarse)").matches)
      board.panZoom.reveal([this.centre([draft.width >> 1, draft.height >> 1])], { scale: CLOSE_SCALE });
  }

  listen() {
    const { picture, panZoom } = this.board;
    const pointOf = (/** @type {PointerEvent} */ event) => [event.clientX, event.clientY];
    /** @type {number[] | null} Where a finger came down that may yet be one of two. */
    let waiting = null;
    const down = (/** @type {PointerEvent} */ event) => {
      if (event.button) panZoom.pointers.set(event.pointerId, pointOf(event));
      const paints = event.isPrimary && !event.button && TOOLS[this.settings.tool].way !== "hand";
      this.endStroke(paints ? { done: new Set() } : null);
      waiting = paints && event.pointerType === "touch" ? pointOf(event) : null;
      if (paints) picture.setPointerCapture(event.pointerId);
      if (paints && !waiting) this.drag(pointOf(event));
      if (!paints) this.point(this.aimAt(panZoom.toPicture(pointOf(event))));
    };
    const move = (/** @type {PointerEvent} */ event) => {
      const point = pointOf(event);
      if (!this.stroke) return this.point(this.aimAt(panZoom.toPicture(point)));
      event.stopPropagation();
      panZoom.pointers.set(event.pointerId, point);
      if (waiting && Math.hypot(point[0] - waiting[0], point[1] - waiting[1]) < TAP) return;
      if (waiting) this.drag(waiting);
      waiting = null;
      if (TOOLS[this.settings.tool].way === "brush") this.drag(point);
    };
    picture.addEventListener("pointerdown", down);
    this.element.addEventListener("pointermove", move, true);
    const up = (/** @type {PointerEvent} */ { type }) => {
      if (waiting && type === "pointerup") this.drag(waiting);
      waiting = null;
      this.endStroke();
    };
    picture.addEventListener("pointerup", up);
    picture.addEventListener("pointercancel", up);
    picture.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.point(null),
    );
    picture.addEventListener("contextmenu", (event) => event.preventDefault());
    picture.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {number[]} point In the picture. @returns {Aim | null} */
  aimAt([x, y]) {
    const { ground, spaces, view } = this.board;
    const space = ground.spaceAt([x, y]);
    const cell = space === null ? null : cellOf(spaces[space].name);
    if (space === null || !cell) return null;
    const [across, down] = ground.centres[space];
    const gap = (/** @type {Cell} */ [column, row]) => {
      const [there, below] = view.at(column - (row >> 1), row, spaces[space].level);
      return there === across && below === down ? Infinity : Math.hypot(there - x, (below - y) / view.squash);
    };
    const [beside] = around(cell, 1).sort((one, other) => gap(one) - gap(other));
    return { cell, under: this.draft.name(cell) !== spaces[space].name, beside };
  }

  /** Carry the stroke on to a point of the screen. @param {number[]} point */
  drag(point) {
    const { stroke } = this;
    if (!stroke) return;
    const to = this.board.panZoom.toPicture(point);
    const from = stroke.last ?? to;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE) || 1;
    const aims = Array.from({ length: steps }, (_, step) =>
      this.aimAt(from.map((at, axis) => at + ((to[axis] - at) * (step + 1)) / steps)),
    ).flatMap((aim) => aim ?? []);
    stroke.last = to;
    this.use(aims, stroke);
    this.point(aims.at(-1) ?? null);
  }

  /** The hexes that the tool would touch, with their images in the mirror. @param {Aim} aim */
  dabs({ cell, under, beside }) {
    const { draft, settings } = this;
    const { way } = TOOLS[settings.tool];
    const mirror = new Mirror(settings.mirror, draft);
    const others = mirror.images(beside ?? cell);
    return around(cell, way === "brush" ? settings.radius : 0)
      .flatMap((near) => mirror.images(near).map((image, number) => ({ image, number })))
      .filter(
        ({ image, number }) => draft.contains(image) && (way !== "edge" || draft.ground(others[number])),
      )
      .map(({ image, number }) => ({
        ...settings,
        cell: image,
        name: draft.name(image, under),
        other: way === "edge" ? draft.name(others[number]) : "",
        seat: settings.seat ^ number,
      }));
  }

  /** A stroke touches each hex once. @param {Aim[]} aims @param {Stroke} stroke */
  use(aims, stroke) {
    const tool = TOOLS[this.settings.tool];
    const dabs = aims.flatMap((aim) => this.dabs(aim));
    const first = aims[0]?.cell.join();
    const start = dabs.find(({ cell }) => cell.join() === first);
    if (!stroke.done.size && start) stroke.removes = tool.holds?.(this.draft, start);
    const fresh = dabs.filter(({ cell, other }) => {
      const key = `${cell} ${other}`;
      return !stroke.done.has(key) && stroke.done.add(key);
    });
    if (!fresh.length) return;
    const act = (stroke.removes && tool.remove) || tool.apply;
    fresh.sort((one, other) => one.seat - other.seat);
    this.edit((draft) => fresh.forEach((dab) => act(draft, dab)), stroke);
    if (this.isWet) this.wet.append(...fresh.map(({ cell }) => this.daub(cell)));
  }

  /** The hex as it is now. @param {Cell} cell */
  daub(cell) {
    const { view, ground } = this.board;
    const { terrain = "", level = 0 } = this.draft.ground(cell) ?? {};
    return svg(
      "g",
      { transform: `translate(${this.centre(cell)})` },
      terrain && column({ q: 0, r: 0, level, name: "" }, TERRAINS[terrain][0], view, ground.highest),
      svg("path", { class: "sheen", d: view.outline(1) }),
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { draft } = this;
    const uses = event.key === "Enter" || event.key === " ";
    if (!(uses || event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [column, row] = this.aim?.cell ?? [draft.width >> 1, draft.height >> 1];
    const [across, down] = KEYS[event.key] ?? [0, 0];
    /** @type {Cell} */
    const next = [column + (across && down && row % 2 === 0 ? -1 : across), row + down];
    /** @type {Aim} */
    const aim = { cell: draft.contains(next) ? next : [column, row], under: false };
    const { way } = TOOLS[this.settings.tool];
    if (way === "edge" && uses) {
      const near = around(aim.cell, 1).filter((cell) => cell.join() !== aim.cell.join());
      const beside = near.find((cell) => cell.join() === this.pinned?.join());
      if (beside) this.use([{ ...aim, beside }], { done: new Set() });
      this.pinned = beside ? null : aim.cell;
    } else if (way !== "hand" && way !== "edge" && (uses || event.shiftKey))
      this.use([aim], { done: new Set() });
    this.point(aim);
    this.board.panZoom.reveal([this.centre(aim.cell)], { margin: 3 * RADIUS });
  }

  /** @param {Aim | null} aim */
  point(aim) {
    if (JSON.stringify(aim) === JSON.stringify(this.aim)) return;
    this.aim = aim;
    this.drawGuides();
  }

  /** @param {Cell} cell */
  centre(cell, name = this.draft.name(cell)) {
    return this.board.view.at(cell[0] - (cell[1] >> 1), cell[1], this.draft.surface(name)?.level);
  }

  /** The mirror's axes, the brush, and a word on the hex under it. */
  drawGuides() {
    const { draft, settings, aim } = this;
    const { view } = this.board;
    const { way } = TOOLS[settings.tool];
    const { across, down } = new Mirror(settings.mirror, draft);
    const at = (/** @type {number} */ x, /** @type {number} */ y) => view.at((x - y) / 2, y);
    const middle = at(across / 2, down / 2);
    const upright = through([at(across / 2, -1), at(across / 2, draft.height)]);
    const level = through([at(-2, down / 2), at(2 * draft.width + 1, down / 2)]);
    const turn = `M${middle}m-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0`;
    const axes = { none: "", turn, across: upright, down: level, four: upright + level }[settings.mirror];
    const outline = (/** @type {number[]} */ point, scale = 0.94) =>
      svg("path", { d: view.outline(scale), transform: `translate(${point})` });
    const dabs = aim && way !== "hand" ? this.dabs(aim) : [];
    const marks = dabs.map(({ cell, name, other }) => {
      const [one, two] = [this.centre(cell, name), this.centre(cellOf(other) ?? cell, other || name)];
      const onEdge = way === "edge" && aim?.beside;
      return onEdge ? outline([(one[0] + two[0]) / 2, (one[1] + two[1]) / 2], 0.3) : outline(one);
    });
    fill(
      this.guides,
      svg("path", { class: "axis", d: axes }),
      marks,
      this.pinned && outline(this.centre(this.pinned)),
    );
    this.element.dataset.way = way;
    const name = aim && draft.contains(aim.cell) && draft.name(aim.cell, aim.under);
    fill(this.status, name && described(draft, name, this.supplies));
  }
}
