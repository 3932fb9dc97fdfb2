// The board of a draft: a pin for each territory and a line for each border, over its picture or its drawing.

import { nameLines, routeLine } from "../../../boards/own-map.js";
import { fill, h, svg } from "../../../lib/dom.js";
import { PanZoom } from "../../../lib/panzoom.js";
import { ARROWS, oneTabStop } from "../../keyboard.js";
import { allBorders, nearest, within } from "./graph.js";
import { t } from "./words.js";

const DRAG_FROM = 6;
const NUDGE = 20;
const REDRAW_AFTER_MS = 250;
const LINES = { borders: "land", one_way: "one-way", lanes: "sea" };
/** Pixels to a pin's unit: with fewer it is hard to hit, and with these its name can be read. */
const [LEAST_SCALE, GOOD_SCALE] = [0.28, 0.5];

/** @param {Element} part Of a pin. */
const idOf = (part) => Number(part.closest(".pin")?.getAttribute("data-id"));

/** What each element was drawn from. @type {WeakMap<Element, string>} */
const looks = new WeakMap();

/**
 * One child for each item. Only those whose item has changed are drawn anew.
 * @template T
 * @param {Element} parent @param {T[]} items @param {(item: T) => Element} draw
 */
function refill(parent, items, draw) {
  const children = [...parent.children];
  for (const child of children.slice(items.length)) child.remove();
  items.forEach((item, at) => {
    const look = JSON.stringify(item);
    if (looks.get(children[at]) === look) return;
    const child = draw(item);
    looks.set(child, look);
    if (children[at]) children[at].replaceWith(child);
    else parent.append(child);
  });
}

export class Canvas {
  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.owner = desk.owner;
    this.sea = svg("rect", { class: "sea" });
    this.plate = svg("image", { preserveAspectRatio: "none" });
    this.drawing = svg("g", { class: "drawing", "aria-hidden": "true" });
    this.outlines = svg("g", { class: "outlines" });
    this.lines = svg("g", { class: "lines" });
    this.sketch = svg("g", { class: "sketch" });
    this.pins = svg("g", { class: "pins" });
    this.marks = svg("g", { class: "marks" });
    const layers = [this.sea, this.drawing, this.plate, this.outlines, this.lines, this.sketch, this.pins];
    this.picture = svg("svg", { role: "group", "aria-label": t("board") }, layers, this.marks);
    this.panZoom = new PanZoom(this.picture, [0, 0, 1, 1]);
    this.element = h("div", { class: "board" }, this.picture, this.panZoom.controls);
    this.unit = 1;
    this.frame = this.shape = "";
    this.timer = 0;
    this.tabStops = [oneTabStop(this.pins, ".reach"), oneTabStop(this.marks, "[role=button]")];
    this.pins.addEventListener("focusin", (event) => this.follow(/** @type {Element} */ (event.target)));
    this.pins.addEventListener("pointerdown", (event) => this.grab(event));
    this.pins.addEventListener("keydown", (event) => this.key(event));
    this.picture.addEventListener("click", (event) => {
      if (!(/** @type {Element} */ (event.target).closest(".pin, .marks")) && !this.grabbed)
        desk.clickBoard(this.place(event));
    });
    this.picture.addEventListener("pointerdown", () => (this.grabbed = false), true);
    /** Whether the press began on a pin. Its click then belongs to no other part. */
    this.grabbed = false;
  }

  /** @param {MouseEvent} event */
  place(event) {
    return within(this.panZoom.toPicture([event.clientX, event.clientY]), this.owner.size());
  }

  draw() {
    const { owner } = this;
    const [[width, height], graph] = [owner.size(), owner.graph()];
    const room = Math.sqrt((width * height) / Math.max(graph.territories.length, 10));
    const readable = (GOOD_SCALE * width) / innerWidth;
    this.unit = Math.min(room / 215, Math.max(readable, Math.max(width, 1.5 * height) / 1150));
    this.picture.style.setProperty("--unit", `${this.unit}px`);
    if (this.frame !== (this.frame = `${width} ${height}`)) this.reframe(width, height);
    if (!graph.picture) this.plate.removeAttribute("href");
    else if (this.plate.getAttribute("href") !== graph.picture)
      this.plate.setAttribute("href", graph.picture);
    this.drawParts(graph);
    fill(this.marks, owner.marks?.());
    this.highlight();
    this.redrawBoard();
  }

  /** @param {DraftGraph} graph */
  drawParts(graph) {
    const { owner, unit } = this;
    const lands = graph.territories;
    const outlines = lands.flatMap(({ outline: d }, id) =>
      graph.picture && d ? [{ d, style: { "--tint": owner.colour(id) } }] : [],
    );
    refill(this.outlines, outlines, (attributes) => svg("path", attributes));
    const borders = allBorders(graph);
    const lines = borders.map(({ kind, ends }) => ({
      kind,
      ends,
      unit,
      at: ends.map((end) => lands[end].at),
    }));
    refill(this.lines, lines, ({ kind, ends }) => this.line(kind, ends));
    const counts = lands.map(() => 0);
    for (const end of borders.flatMap(({ ends }) => ends)) counts[end]++;
    const pins = lands.map((land, id) => {
      const about = [
        ...(owner.about?.(land) ?? []),
        t("pin.borders", { n: counts[id] }),
        land.value && t("pin.value", { n: land.value }),
      ];
      return { land, id, unit, colour: owner.colour(id), tip: about.filter(Boolean).join(" · ") };
    });
    refill(this.pins, pins, ({ land, id, tip }) => this.pin(land, id, tip));
  }

  /** Shows the whole board, or its middle if the pins would be too small. @param {number} width @param {number} height */
  reframe(width, height) {
    const { panZoom, unit } = this;
    const { margin } = this.owner;
    for (const part of [this.sea, this.plate]) {
      part.setAttribute("width", String(width));
      part.setAttribute("height", String(height));
    }
    panZoom.fit([-margin, -margin, width + 2 * margin, height + 2 * margin]);
    if (panZoom.scale() * unit < LEAST_SCALE && matchMedia("(pointer: coarse)").matches)
      panZoom.reveal([[width / 2, height / 2]], { scale: GOOD_SCALE / unit });
  }

  /** Keeps the keyboard's territory in view. @param {Element} reach */
  follow(reach) {
    const { at } = this.owner.graph().territories[idOf(reach)];
    if (reach.matches(":focus-visible")) this.panZoom.reveal([at], { margin: 60 * this.unit });
  }

  /** Shows what is chosen, which needs no new drawing. */
  highlight() {
    const { chosen, corners } = this.desk;
    const { territories } = this.owner.graph();
    [...this.pins.children].forEach((pin, id) => {
      if (pin.classList.contains("chosen") !== (id === chosen))
        pin.firstElementChild?.setAttribute("aria-pressed", String(pin.classList.toggle("chosen")));
      pin.classList.toggle("painted", Boolean(this.owner.isPainted?.(territories[id])));
    });
    for (const settle of this.tabStops) settle(".chosen .reach");
    const own = allBorders(this.owner.graph()).filter(({ ends }) => ends.includes(chosen));
    fill(
      this.sketch,
      own.map(({ kind, ends }) => this.line(kind, ends)),
      corners.length > 0 && svg("path", { class: "corners", d: `M${corners[0]}L${corners.join("L")}Z` }),
    );
  }

  redrawBoard() {
    const pictured = Boolean(this.owner.graph().picture);
    const shape = JSON.stringify(pictured || this.owner.shape());
    if (shape === this.shape) return;
    this.shape = shape;
    clearTimeout(this.timer);
    if (pictured || !this.owner.graph().territories.length) return fill(this.drawing);
    this.drawing.classList.add("stale");
    this.timer = setTimeout(async () => {
      // The foot of the page tells what is wrong with a draft that cannot be drawn.
      const board = await this.owner.board().catch(() => null);
      if (shape !== this.shape) return;
      fill(this.drawing, board);
      this.drawing.classList.remove("stale");
    }, REDRAW_AFTER_MS);
  }

  /** @param {BorderKind} kind @param {number[]} ends */
  line(kind, ends) {
    const [from, to] = ends.map((end) => this.owner.graph().territories[end].at);
    return this.lineBetween(kind, from, to);
  }

  /** @param {BorderKind} kind @param {number[]} from @param {number[]} to */
  lineBetween(kind, from, to) {
    const short = kind === "one_way" ? 26 * this.unit : 0;
    const share = 1 - short / Math.max(1, 2 * short, Math.hypot(to[0] - from[0], to[1] - from[1]));
    const tip = from.map((at, axis) => Math.round(at + share * (to[axis] - at)));
    return routeLine(LINES[kind], `M${from.join(" ")}L${tip.join(" ")}`, this.unit);
  }

  /** @param {DraftLand} land @param {number} id @param {string} tip */
  pin({ name, at, value, general }, id, tip) {
    return svg(
      "g",
      {
        class: "pin",
        "data-id": id,
        transform: `translate(${at.join(" ")}) scale(${this.unit})`,
        style: { "--tint": this.owner.colour(id) },
      },
      svg("circle", { class: "reach", r: 40, role: "button", "aria-label": name || t("unnamed"), tip }),
      svg(
        "g",
        { class: "face", "aria-hidden": "true" },
        svg("circle", { r: 21 }),
        svg("text", { y: 8 }, general ? "★" : String(value ?? "")),
        svg("text", { class: "name", y: 50 }, nameLines(name)),
      ),
    );
  }

  /** A press on a pin is a click, a move, or a border drawn to another. @param {PointerEvent} down */
  grab(down) {
    const pin = /** @type {Element} */ (down.target).closest(".pin");
    if (!pin || down.button) return;
    down.stopPropagation();
    this.grabbed = true;
    const { desk } = this;
    const [id, kind, graph] = [idOf(pin), desk.borderKind(), this.owner.graph()];
    const listening = new AbortController();
    const { signal } = listening;
    let dragged = false;
    const moved = (/** @type {PointerEvent} */ event) => {
      dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_FROM;
      if (!dragged) return;
      const to = this.place(event);
      if (kind) return fill(this.sketch, this.lineBetween(kind, graph.territories[id].at, to));
      looks.delete(pin);
      pin.setAttribute("transform", `translate(${to.join(" ")}) scale(${this.unit})`);
    };
    const dropped = (/** @type {PointerEvent} */ event) => {
      listening.abort();
      if (event.type === "pointercancel") return this.draw();
      const to = this.place(event);
      if (!dragged) desk.clickPin(id, to);
      else if (kind) desk.join(id, nearest(graph, to));
      else desk.move(id, to);
    };
    addEventListener("pointermove", moved, { signal });
    addEventListener("pointerup", dropped, { signal });
    addEventListener("pointercancel", dropped, { signal });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const id = idOf(/** @type {Element} */ (event.target));
    const { at } = this.owner.graph().territories[id];
    const way = ARROWS[event.key];
    if (way && event.shiftKey) {
      const to = at.map((from, axis) => from + NUDGE * this.unit * way[axis]);
      this.desk.move(id, within(to, this.owner.size()), `nudge ${id}`);
    } else if (event.key === "Enter" || event.key === " ") this.desk.clickPin(id, at);
    else if (event.key === "Delete" || event.key === "Backspace") this.desk.remove(id);
    else return;
    event.preventDefault();
  }
}
