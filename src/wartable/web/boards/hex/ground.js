// The columns of a hex board. Of a large one, only those in view are drawn in full, over a plain map of all.

import { fill, svg } from "../../lib/dom.js";
import { brink, column, light } from "./pieces.js";
import { RADIUS, STEPS } from "./projection.js";

/** @typedef {import("./pieces.js").HexSpace} HexSpace */
/** @typedef {import("./projection.js").Projection} Projection */

/**
 * @typedef {object} Dressing Something that stands on a column.
 * @property {(view: Projection) => SVGElement} draw
 * @property {string} [look] The same for as long as the drawing is, so that it need not be made again.
 */

/** @typedef {{shape: string, dress: string | null, lit?: string, light?: SVGElement, element: SVGGElement, slot: SVGGElement}} Column */

const MOST_COLUMNS = 1100;
const MOST_MARKED = 300;
const BAND = 512;
const SETTLE_MS = 60;
/** The way to each hex within two steps. */
const NEAR = STEPS.flatMap(([q, r], way) => {
  const [nextQ, nextR] = STEPS[(way + 1) % 6];
  return [
    [q, r],
    [2 * q, 2 * r],
    [q + nextQ, r + nextR],
  ];
});

/** @param {number} q @param {number} r */
const cell = (q, r) => q + 4096 * r;

export class Ground {
  /** @param {SVGSVGElement} picture @param {Projection} view */
  constructor(picture, view) {
    this.picture = picture;
    this.view = view;
    this.plain = svg("g", { class: "hex-plain" });
    this.full = svg("g");
    this.element = svg("g", {}, this.plain, this.full);
    /** @type {HexSpace[]} */
    this.spaces = [];
    /** @type {string[]} */
    this.terrain = [];
    /** @type {number[][]} */
    this.centres = [];
    /** @type {number[]} The spaces, the farthest first. */
    this.order = [];
    /** @type {Map<number, number>} The top space of each hex. */
    this.tops = new Map();
    this.highest = 0;
    /** @type {Map<number, Column>} */
    this.columns = new Map();
    /** @type {Map<number, Dressing[]>} */
    this.dressings = new Map();
    /** @type {Map<number, string>} */
    this.lit = new Map();
    /** @type {number | null} A space that is drawn in full wherever the view is, because it has the focus. */
    this.kept = null;
    let timer = 0;
    const moved = () => {
      clearTimeout(timer);
      if (this.isLarge) timer = setTimeout(() => this.draw(), SETTLE_MS);
    };
    new MutationObserver(moved).observe(picture, { attributeFilter: ["viewBox"] });
    new ResizeObserver(moved).observe(picture);
  }

  get isLarge() {
    return this.spaces.length > MOST_COLUMNS;
  }

  /** Takes effect at the next `draw`. @param {HexSpace[]} spaces @param {string[]} terrain @param {Projection} view */
  shape(spaces, terrain, view) {
    const before = { ...this };
    const highest = spaces.reduce((most, { level }) => Math.max(most, level), 0);
    const moved = (/** @type {HexSpace} */ { q, r }, /** @type {number} */ id) =>
      q !== before.spaces[id].q || r !== before.spaces[id].r;
    const anew = view !== before.view || spaces.length !== before.spaces.length || spaces.some(moved);
    const changed = [...spaces.keys()].filter(
      (id) => anew || spaces[id].level !== before.spaces[id].level || terrain[id] !== before.terrain[id],
    );
    if (view !== before.view) this.columns.clear();
    Object.assign(this, { spaces, terrain, view, highest, centres: anew ? [] : this.centres });
    for (const id of changed) this.centres[id] = view.at(spaces[id].q, spaces[id].r, spaces[id].level);
    if (anew) {
      const depths = spaces.map(({ level }, id) => this.centres[id][1] + level * (view.rise + 0.001));
      this.order = [...spaces.keys()].sort((one, other) => depths[one] - depths[other]);
      this.tops = new Map();
      const count = this.isLarge ? Math.ceil(spaces.length / BAND) : 0;
      fill(
        this.plain,
        Array.from({ length: count }, () => svg("g")),
      );
    }
    for (const id of anew ? this.order : []) this.tops.set(cell(spaces[id].q, spaces[id].r), id);
    const outdated = highest === before.highest ? changed : this.order;
    for (const band of this.isLarge ? new Set(outdated.map((id) => Math.floor(id / BAND))) : [])
      this.drawBand(band);
  }

  /** A part of the plain map, with one path for each terrain and level. @param {number} band */
  drawBand(band) {
    const corners = this.view.corners(0.97).map((point) => point.map(Math.round));
    const sides = corners.slice(1).map(([x, y], at) => `${x - corners[at][0]} ${y - corners[at][1]}`);
    const outline = `m${corners[0].join(" ")} ${sides.join(" ")}z`;
    /** @type {Map<string, string>} */
    const paths = new Map();
    for (let id = band * BAND; id < Math.min(this.spaces.length, (band + 1) * BAND); id++) {
      const key = `${this.spaces[id].level} ${this.terrain[id]}`;
      paths.set(key, `${paths.get(key) ?? ""}M${this.centres[id].map(Math.round)}${outline}`);
    }
    const rising = [...paths].sort(([one], [other]) => parseInt(one) - parseInt(other));
    const patches = rising.map(([key, d]) => {
      const style = { "--height": parseInt(key) / Math.max(3, this.highest) };
      return svg("path", { class: `hex terrain-${key.split(" ")[1]}`, style, d });
    });
    fill(this.plain.children[band], patches);
  }

  /** Those of the spaces that are on the screen, or nearly. @param {number[]} spaces */
  inView(spaces) {
    const margin = 2 * RADIUS;
    const screen = this.picture.getBoundingClientRect();
    const inverse = this.picture.getScreenCTM()?.inverse();
    const from = new DOMPoint(screen.left, screen.top).matrixTransform(inverse);
    const to = new DOMPoint(screen.right, screen.bottom).matrixTransform(inverse);
    const [left, top, right, bottom] = [from.x - margin, from.y - margin, to.x + margin, to.y + margin];
    return spaces.filter((id) => {
      const [x, y] = this.centres[id];
      return x > left && x < right && y > top && y < bottom;
    });
  }

  /** The spaces to draw in full, the farthest first. From far away, they are those with something to show. */
  wanted() {
    if (!this.isLarge) return this.order;
    const seen = this.inView(this.order);
    const marked = seen.length > MOST_COLUMNS ? [...this.dressings.keys()].slice(0, MOST_MARKED) : seen;
    const chosen = new Set([this.kept, ...marked, ...[...this.lit.keys()].slice(0, MOST_COLUMNS)]);
    return this.order.filter((id) => chosen.has(id));
  }

  draw() {
    this.columns = new Map(this.wanted().map((id) => [id, this.column(id)]));
    arrange(
      this.full,
      [...this.columns.values()].map(({ element }) => element),
    );
  }

  /** @param {number} id @returns {Column} */
  column(id) {
    const { view } = this;
    const space = this.spaces[id];
    const beside = STEPS.map(([q, r]) => this.spaces[this.top(space.q + q, space.r + r) ?? -1]?.level);
    const drops = beside.flatMap((level = -1, way) => (level < space.level ? [way] : []));
    // Inside a plain, the numbers would only be noise.
    const numbered =
      space.level > 0 && (view.flat || beside.some((level = space.level) => level !== space.level));
    const shape = [space.name, space.level, this.terrain[id], this.highest, numbered, ...drops].join();
    let drawn = this.columns.get(id);
    if (drawn?.shape !== shape) {
      const slot = svg("g", { class: "hex-dressing", "aria-hidden": "true" });
      const element = svg(
        "g",
        {
          "data-place": id,
          "data-name": space.name,
          transform: `translate(${this.centres[id].join(" ")})`,
        },
        column(space, this.terrain[id], view, this.highest, numbered),
        brink(drops, view),
        slot,
      );
      drawn = { shape, dress: "", element, slot };
    }
    const dressings = this.dressings.get(id) ?? [];
    const dress = dressings.every(({ look }) => look) ? dressings.map(({ look }) => look).join() : null;
    if (drawn.dress !== dress || (dress === null && !drawn.slot.firstChild))
      fill(
        drawn.slot,
        dressings.map(({ draw }) => draw(view)),
      );
    drawn.dress = dress;
    const lit = this.lit.get(id);
    if (lit === drawn.lit) return drawn;
    drawn.light?.remove();
    Object.assign(drawn, { lit, light: lit ? light(lit, view) : undefined });
    if (drawn.light) drawn.slot.before(drawn.light);
    // Not on the column itself, all of whose colours would then be worked out again.
    for (const element of [drawn.light, drawn.slot]) mark(element, { "data-lit": lit });
    return drawn;
  }

  /** Whether a higher column stands before the middle of a space. @param {number} id */
  isHidden(id) {
    const { view, centres } = this;
    const { q, r, level } = this.spaces[id];
    return NEAR.some(([east, south]) => {
      const other = this.top(q + east, r + south) ?? id;
      const taller = (this.spaces[other].level - level) * view.rise;
      if (taller <= 0 || view.at(east, south)[1] <= 0) return false;
      const [x, y] = [0, 1].map((axis) => centres[id][axis] - centres[other][axis]);
      return view.covers(0.98 * x, Math.min(0, y));
    });
  }

  /** The highest space of a hex. @param {number} q @param {number} r */
  top(q, r) {
    return this.tops.get(cell(q, r));
  }

  /** Takes effect at the next `draw`. @param {(Dressing & {space: number})[]} things */
  dress(things) {
    this.dressings = new Map();
    for (const thing of things)
      this.dressings.set(thing.space, [...(this.dressings.get(thing.space) ?? []), thing]);
    for (const drawn of this.columns.values()) if (drawn.dress === null) drawn.dress = "outdated";
  }

  /** The nearest space whose top lies under a point of the picture. @param {number[]} point */
  spaceAt([x, y]) {
    const covers = (/** @type {number} */ id) =>
      this.view.covers(x - this.centres[id][0], y - this.centres[id][1]);
    for (let rank = this.order.length - 1; rank >= 0; rank--)
      if (covers(this.order[rank])) return this.order[rank];
    return null;
  }
}

/** Set or remove attributes. @param {Element | undefined} element @param {Record<string, any>} values */
export function mark(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (!value) element?.removeAttribute(name);
    else if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
  }
}

/** As `replaceChildren`, but those that stay are not touched, and keep the focus. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  const staying = new Set(children);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
