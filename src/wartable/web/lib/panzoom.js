import { button, h, icon } from "./dom.js";
import { stillness } from "./preferences.js";
import { t } from "./words.js";

const DRAG_FROM = 6;
const MOST_ZOOM = 8;
const GLIDE_MS = 260;
const CORNERS = "M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5";

/**
 * Pan and zoom an SVG by dragging, the wheel, pinching or three buttons. A drag is not a click.
 * A board follows the play with `reveal`, and asks `scale` and `sees` whether it needs to.
 */
export class PanZoom {
  /** @param {SVGSVGElement} picture @param {number[]} box The view that shows everything: x, y, width, height. */
  constructor(picture, box) {
    this.picture = picture;
    this.box = box;
    this.zoom = 1;
    this.centre = [0, 0];
    /** @type {Map<number, number[]>} */
    this.pointers = new Map();
    this.travelled = 0;
    this.mostZoom = MOST_ZOOM;
    this.gliding = 0;
    /** The picture's width and height in pixels, as last laid out. */
    this.pixels = [0, 0];
    /** @type {(() => void) | null} Called whenever the view has moved or changed its size. */
    this.onshow = null;
    /** @type {(() => void) | null} The last `reveal`. It holds through a change of size, until the view is moved. */
    this.wanted = null;
    this.controls = h(
      "div",
      { class: "zoom" },
      button("+", () => this.zoomBy(1.5), { "aria-label": t("zoom.in") }),
      button("−", () => this.zoomBy(1 / 1.5), { "aria-label": t("zoom.out") }),
      button(icon(CORNERS), () => this.fit(), { "aria-label": t("zoom.fit") }),
    );
    new ResizeObserver(() => {
      if (!this.measure()) return;
      this.show();
      this.wanted?.();
    }).observe(picture);
    this.listen();
    this.fit();
  }

  listen() {
    const { picture } = this;
    picture.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
        this.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), [event.clientX, event.clientY]);
      },
      { passive: false },
    );
    picture.addEventListener("pointerdown", (event) => {
      cancelAnimationFrame(this.gliding);
      if (event.isPrimary) this.pointers.clear();
      if (event.isPrimary) this.travelled = 0;
      if (event.button === 0) this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    picture.addEventListener("pointermove", (event) => this.drag(event));
    picture.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    picture.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    picture.addEventListener(
      "click",
      (event) => {
        if (this.travelled > DRAG_FROM && event.detail) event.stopPropagation();
      },
      true,
    );
  }

  /** Whether the picture is on the page. A close view keeps its scale when the picture changes its size. */
  measure() {
    const { clientWidth, clientHeight } = this.picture;
    if (!clientWidth || !clientHeight) return false;
    const resized = clientWidth !== this.pixels[0] || clientHeight !== this.pixels[1];
    const kept = resized && this.zoom > 1 && this.pixels[0] > 0 && this.scale();
    this.pixels = [clientWidth, clientHeight];
    if (kept) this.zoom = Math.max(1, kept / this.scale(1));
    return true;
  }

  /** Pixels to one unit of the picture; 0 until it is on the page. `scale(1)` is that of the whole board. */
  scale(zoom = this.zoom) {
    if (!this.pixels[0]) this.measure();
    return zoom * Math.min(this.pixels[0] / this.box[2], this.pixels[1] / this.box[3]);
  }

  /** The width and height of what is in view, in the picture's units. */
  extent(zoom = this.zoom) {
    const scale = this.scale(zoom);
    return this.pixels.map((pixels, axis) => (scale ? pixels / scale : this.box[axis + 2] / zoom));
  }

  /** @param {number[]} point @param {number} margin How far inside the view it must lie, in the picture's units. */
  sees(point, margin = 0) {
    return this.extent().every(
      (size, axis) => Math.abs(point[axis] - this.centre[axis]) <= size / 2 - margin,
    );
  }

  /**
   * Bring points into view, moving no more than that needs.
   * @param {number[][]} points The most wanted first: one that does not fit with those before it is left out.
   * @param {{margin?: number, scale?: number}} settings `margin` is the room round each point, in the picture's
   *   units. With `scale` it first zooms in, if it must, to that many pixels to a unit.
   */
  reveal(points, { margin = 0, scale = 0 } = {}) {
    this.wanted = () => this.reveal(points, { margin, scale });
    if (!this.measure() || !points.length) return;
    const zoom = Math.max(this.zoom, scale / this.scale(1));
    this.mostZoom = Math.max(this.mostZoom, (2 * scale) / this.scale(1));
    const room = this.extent(zoom).map((size) => Math.max(0, size - 2 * margin));
    let [low, high] = [points[0], points[0]];
    for (const point of points) {
      const from = low.map((at, axis) => Math.min(at, point[axis]));
      const to = high.map((at, axis) => Math.max(at, point[axis]));
      if (room.every((size, axis) => to[axis] - from[axis] <= size)) [low, high] = [from, to];
    }
    const far = zoom > this.zoom || !this.sees(points[0]);
    const centre = this.centre.map((at, axis) =>
      far
        ? (low[axis] + high[axis]) / 2
        : Math.min(low[axis] + room[axis] / 2, Math.max(high[axis] - room[axis] / 2, at)),
    );
    this.glide(this.bounded(centre, zoom, margin), zoom);
  }

  /** @param {number[]} centre @param {number} zoom */
  glide(centre, zoom) {
    cancelAnimationFrame(this.gliding);
    const [from, to] = [
      [...this.centre, this.zoom],
      [...centre, zoom],
    ];
    if (from.every((at, part) => Math.abs(at - to[part]) < 1e-6)) return;
    const end = performance.now() + (stillness() ? 0 : GLIDE_MS);
    const step = () => {
      const left = Math.max(0, (end - performance.now()) / GLIDE_MS) ** 2;
      [this.centre[0], this.centre[1], this.zoom] = to.map((at, part) => at + left * (from[part] - at));
      this.show();
      if (left) this.gliding = requestAnimationFrame(step);
    };
    step();
  }

  letGo() {
    cancelAnimationFrame(this.gliding);
    this.wanted = null;
  }

  /** Show everything. @param {number[]} box */
  fit(box = this.box) {
    this.letGo();
    this.box = box;
    this.zoom = 1;
    this.centre = [box[0] + box[2] / 2, box[1] + box[3] / 2];
    this.show();
  }

  /** @param {number} factor @param {number[]} [about] A point on the screen that stays where it is. */
  zoomBy(factor, about) {
    this.letGo();
    const before = this.zoom;
    this.zoom = Math.min(this.mostZoom, Math.max(1, before * factor));
    const fixed = about ? this.toPicture(about) : this.centre;
    this.centre = this.centre.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * before) / this.zoom);
    this.show();
  }

  /** @param {number[]} point */
  toPicture([x, y]) {
    const inside = new DOMPoint(x, y).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return [inside.x, inside.y];
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from || !event.buttons) return;
    const to = [event.clientX, event.clientY];
    this.pointers.set(event.pointerId, to);
    this.travelled += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (this.travelled <= DRAG_FROM) return;
    this.letGo();
    this.picture.setPointerCapture(event.pointerId);
    const other = [...this.pointers.values()].find((point) => point !== to);
    if (other) {
      const span = (/** @type {number[]} */ point) =>
        Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
      this.zoomBy(span(to) / span(from), other);
    } else {
      const [start, end] = [this.toPicture(from), this.toPicture(to)];
      this.centre = this.centre.map((at, axis) => at + start[axis] - end[axis]);
      this.show();
    }
  }

  /**
   * The view may overshoot the board by an eighth of itself, and no more.
   * @param {number[]} centre @param {number} zoom @param {number} most A further limit, in the picture's units.
   */
  bounded(centre, zoom, most = Infinity) {
    return this.extent(zoom).map((size, axis) => {
      const [start, length] = [this.box[axis], this.box[axis + 2]];
      const slack = Math.min(length / 2, size / 2 - (zoom > 1 ? Math.min(most, size / 8) : 0));
      return Math.min(start + length - slack, Math.max(start + slack, centre[axis]));
    });
  }

  show() {
    const size = [this.box[2] / this.zoom, this.box[3] / this.zoom];
    this.centre = this.bounded(this.centre, this.zoom);
    const view = [this.centre[0] - size[0] / 2, this.centre[1] - size[1] / 2, ...size].join(" ");
    if (view !== this.picture.getAttribute("viewBox")) this.picture.setAttribute("viewBox", view);
    this.onshow?.();
  }
}
