// The board of a game of territories: owners, armies, what can be clicked, and what just happened.

import { fill, h, svg } from "../lib/dom.js";
import { PanZoom } from "../lib/panzoom.js";
import { seatShape, seatStyle } from "../lib/seats.js";
import { drawAtlas, exitTags, outline } from "./atlas.js";
import { DiceTray } from "./dice-tray.js";
import { nameLines, tint } from "./own-map.js";

const MOST_ANIMATED = 6;

export class TerritoryBoard {
  /**
   * @param {Table} table
   * @param {World} world
   * @param {{unit?: number, describe?: (id: number) => Child}} [settings] `unit` scales counters and labels;
   *   `describe` adds to the note shown for the territory under the pointer.
   */
  constructor(table, world, { unit = Math.max(world.size[0], 1.5 * world.size[1]) / 2400, describe } = {}) {
    unit = world.look?.unit ?? unit;
    this.table = table;
    this.world = world;
    this.unit = unit;
    this.describe = describe;
    const { group, lands } = drawAtlas(world, unit);
    this.lands = lands;
    /** For a game's own drawing under the land. */
    this.under = svg("g");
    /** For a game's own pieces, over the land and under the counters. */
    this.over = svg("g");
    this.glow = svg("g", { class: "glow" });
    this.pointed = svg("g", { class: "glow" });
    this.aim = svg("g", { class: "effects" });
    this.effects = svg("g", { class: "effects" });
    this.counters = world.territories.map((_, id) => this.counter(id));
    this.exits = exitTags(world, unit);
    const [width, height] = world.size;
    const sea = svg("rect", { class: "sea", width, height });
    const layers = [
      svg("svg", { width, height }, sea, this.under, group), // a nested picture cuts the shallows off at the edge
      this.glow,
      this.pointed,
      this.over,
      this.exits,
      this.aim,
      this.counters,
      this.effects,
    ];
    this.picture = svg(
      "svg",
      { class: "territory-board", role: "group", "aria-label": "Board", style: { "--unit": `${unit}px` } },
      layers,
    );
    this.picture.classList.toggle("own-map", Boolean(world.look));
    const margin = (this.exits.length ? 72 : 12) * unit;
    this.panZoom = new PanZoom(this.picture, [-margin, -12 * unit, width + 2 * margin, height + 24 * unit]);
    this.note = h("div", { class: "board-note" });
    this.tray = new DiceTray();
    this.element = h(
      "div",
      { class: "board" },
      this.picture,
      this.panZoom.controls,
      this.note,
      this.tray.element,
    );
    /** @type {number | null} */
    this.pointedAt = null;
    this.lit = "";
    this.listen();
  }

  listen() {
    const place = (/** @type {Event} */ event) => {
      const found = /** @type {Element} */ (event.target).closest("[data-place]");
      return found && Number(found.getAttribute("data-place"));
    };
    const click = (/** @type {Event} */ event) => {
      const id = place(event);
      if (id === null) this.table.cancel();
      else this.table.click(id);
    };
    this.picture.addEventListener("click", click);
    this.picture.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      click(event);
    });
    this.picture.addEventListener("pointerover", (event) => this.point(place(event)));
    this.picture.addEventListener("pointerleave", () => this.point(null));
    // Chromium makes an SVG element with a focus listener a tab stop, so an ancestor listens.
    this.element.addEventListener("focusin", (event) => this.point(place(event)));
  }

  /** A group at a territory's capital, in which a counter's radius is 30. @param {number} id @param {Record<string, any>} attributes @param {Child[]} children */
  at(id, attributes, ...children) {
    const transform = `translate(${this.world.territories[id].capital.join(" ")}) scale(${this.unit})`;
    return svg("g", { transform, ...attributes }, children);
  }

  /** @param {number} id */
  counter(id) {
    const { name } = this.world.territories[id];
    return this.at(
      id,
      { class: "counter", "data-place": id, role: "button" },
      svg("path", { transform: "scale(30)" }),
      svg("text", { class: "count", y: 12 }),
      svg("text", { class: "name", y: 58 }, this.world.look ? nameLines(name) : name),
    );
  }

  /** @param {number[]} owners A seat, or -1 for nobody. @param {number[]} armies */
  paint(owners, armies) {
    this.counters.forEach((counter, id) => {
      const [owner, count] = [owners[id], armies[id]];
      const holder = owner < 0 ? "free" : `${this.table.state.players[owner]?.name}, ${count}`;
      const label = `${this.world.territories[id].name}: ${holder}`;
      if (counter.getAttribute("aria-label") === label && counter.dataset.owner === String(owner)) return;
      counter.setAttribute("aria-label", label);
      for (const element of [counter, this.lands[id]]) {
        element.dataset.owner = String(owner);
        Object.entries(seatStyle(owner)).forEach(([name, value]) => element.style.setProperty(name, value));
      }
      counter.children[0].setAttribute("d", seatShape(owner));
      counter.children[1].textContent = count ? String(count) : "";
      counter.children[1].classList.toggle("long", count > 99);
    });
    for (const exit of this.exits)
      exit.style.setProperty("--seat", seatStyle(owners[Number(exit.dataset.place)])["--seat"]);
    if (this.pointedAt !== null) this.point(this.pointedAt);
  }

  /** Light up what is picked and what may be clicked next. @param {Picking} picking */
  select({ picked, next }) {
    const known = (/** @type {Place[]} */ places) => places.map(Number).filter((id) => id in this.lands);
    const [chosen, open] = [known(picked), known(next)];
    if (this.lit === (this.lit = `${chosen};${open}`)) return;
    this.counters.forEach((counter, id) => {
      const lit = open.includes(id) || chosen.includes(id);
      counter.classList.toggle("open", open.includes(id));
      counter.classList.toggle("picked", chosen.includes(id));
      counter.setAttribute("tabindex", lit ? "0" : "-1");
      this.lands[id].classList.toggle("open", lit);
      this.lands[id].classList.toggle("dimmed", !lit && open.length > 0);
    });
    fill(
      this.glow,
      open.map((id) => outline(this.world, id, { class: chosen.length ? "target" : "source" })),
      chosen.map((id) => outline(this.world, id, { class: "picked" })),
    );
    fill(this.aim, chosen.length > 1 && this.arrow(chosen[0], chosen[1]));
  }

  /** Outline a territory and its neighbours, and describe it. @param {Place | null} place */
  point(place) {
    const id = place !== null && Number(place) in this.lands ? Number(place) : null;
    this.pointedAt = id;
    const { borders, one_way: oneWay = [], territories, regions, look } = this.world;
    const near = [
      ...borders.flatMap(([one, other]) => (one === id ? [other] : other === id ? [one] : [])),
      ...oneWay.flatMap(([source, target]) => (source === id ? [target] : [])),
    ];
    fill(this.pointed, id !== null && outline(this.world, id, { class: "pointed" }));
    this.counters.forEach((counter, other) => counter.classList.toggle("near", near.includes(other)));
    if (id === null) return fill(this.note);
    const { name, region } = territories[id];
    fill(this.note, h("strong", {}, name), ` in ${regions[region].name}`);
    if (look?.title) {
      this.note.append(` (+${regions[region].bonus})`);
      this.pointed.prepend(
        svg("path", { class: "kin", d: regions[region].coast, style: { "--tint": tint(region) } }),
      );
    }
    this.note.append(h("span", {}, this.describe?.(id), this.oneWayNote(id)));
    // The note keeps out of the way of what it describes.
    const [spot, frame] = [this.counters[id], this.element].map((part) => part.getBoundingClientRect());
    this.note.classList.toggle("low", spot.top < frame.top + frame.height / 3);
  }

  /** @param {number} id */
  oneWayNote(id) {
    const { one_way: oneWay = [], territories } = this.world;
    return ["One way to", "One way from"].map((words, end) => {
      const names = oneWay.filter((ends) => ends[end] === id).map((ends) => territories[ends[1 - end]].name);
      return names.length > 0 && h("small", {}, `${words} ${names.join(", ")}`);
    });
  }

  /** An arrow between two capitals; in two parts if their border goes round the back. @param {number} source @param {number} target */
  arrow(source, target, kind = "") {
    const [from, to] = [source, target].map((id) => this.world.territories[id].capital);
    const round = this.world.routes.find(
      ({ ends, exits }) => exits.length && ends.includes(source) && ends.includes(target),
    );
    const [out, back] = round ? (round.ends[0] === source ? round.exits : round.exits.toReversed()) : [];
    const legs =
      out && back
        ? [
            [from, out],
            [back, to],
          ]
        : [[from, to]];
    return svg(
      "g",
      { class: `arrow ${kind}` },
      legs.map(([[x, y], [toX, toY]]) => {
        const tip = Math.hypot(toX - x, toY - y) / this.unit - 32;
        const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
        const d = `M20-4L${tip - 30}-8V-21L${tip} 0L${tip - 30} 21V8L20 4Z`;
        return svg("path", { d, transform: `translate(${x} ${y}) rotate(${angle}) scale(${this.unit})` });
      }),
    );
  }

  /** Show something for a moment. @param {SVGElement} effect */
  flash(effect) {
    effect.classList.add("fleeting");
    this.effects.append(effect);
    setTimeout(() => effect.remove(), 1300);
  }

  /** A word or a number that rises from a territory. @param {number} id @param {string} text @param {"gain" | "loss"} kind */
  float(id, text, kind) {
    this.flash(this.at(id, {}, svg("text", { class: `float ${kind}`, y: -34 }, text)));
  }

  /** Play the territory kit's events. @param {GameEvent[]} events */
  animate(events) {
    const thrown = events.findLast((event) => event.key === "event.throw");
    if (thrown) this.tray.show(thrown.values, this.world);
    for (const { key, values } of events.slice(-MOST_ANIMATED)) {
      const { source, target } = values;
      if (key === "event.reinforced") this.float(values.territory, `+${values.amount}`, "gain");
      if (key === "event.claimed") this.flash(outline(this.world, values.territory, { class: "taken" }));
      if (key === "event.conquered") this.flash(outline(this.world, target, { class: "taken" }));
      if (key === "event.moved" || key === "event.advanced") this.flash(this.arrow(source, target));
      if (key === "event.moved") this.float(target, `+${values.amount}`, "gain");
    }
    if (thrown) {
      const { source, target } = thrown.values;
      const same = events.filter(
        ({ key, values }) => key === "event.throw" && values.source === source && values.target === target,
      );
      this.flash(this.arrow(source, target, "hostile"));
      for (const [id, side] of [
        [source, "lost"],
        [target, "killed"],
      ]) {
        const total = same.reduce((sum, { values }) => sum + values[side], 0);
        if (total) this.float(id, `−${total}`, "loss");
      }
    }
  }
}
