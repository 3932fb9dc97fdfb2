// The board of a game of territories: owners, armies, what can be clicked, and what just happened.

import { fill, h, svg } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { seatShape, seatStyle } from "../lib/seats.js";
import { drawAtlas, exitsOf, exitTag, outline } from "./atlas.js";
import { nameLines, tint } from "./own-map.js";
import { arrow } from "./territory/arrow.js";
import { Camera } from "./territory/camera.js";
import { Cursor } from "./territory/cursor.js";
import { DiceTray } from "./territory/dice-tray.js";
import { t } from "./territory/words.js";

const MOST_ANIMATED = 6;
/** A map of more territories is painted once, in a layer of its own, and is never dimmed. */
const LARGE = 100;
const NOTE_AFTER_TAP_MS = 5000;

/**
 * @typedef {object} Settings
 * @property {number} [unit] Scales counters and names.
 * @property {(id: number) => Child} [describe] Adds to the note on the territory pointed at, focused or tapped.
 * @property {(count: number) => string} [pieces] What a counter's number counts, such as "3 tanks".
 * @property {(id: number) => string | null} [vacant] What to call a territory that has no owner and no armies.
 */

export class TerritoryBoard {
  /** @param {Table} table @param {World} world @param {Settings} settings */
  constructor(table, world, settings = {}) {
    const unit = world.look?.unit ?? settings.unit ?? Math.max(world.size[0], 1.5 * world.size[1]) / 2400;
    this.table = table;
    this.world = world;
    this.unit = unit;
    this.describe = settings.describe;
    this.pieces = settings.pieces ?? ((/** @type {number} */ n) => t("armies", { n }));
    this.vacant = settings.vacant;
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
    /** Each is a button, so any text in it must also stand in its label. The names therefore lie apart. */
    this.counters = world.territories.map((_, id) => this.counter(id));
    this.names = world.territories.map((_, id) => this.name(id));
    this.lettering = svg("g", { class: "names", "aria-hidden": "true" }, this.names);
    /** @type {string[]} Who holds each territory, in words. */
    this.holders = [];
    const exits = exitsOf(world, unit);
    this.exits = exits.map((exit) => exitTag(world, exit, unit));
    const [width, height] = world.size;
    const sea = svg("rect", { class: "sea", width, height });
    this.large = world.territories.length > LARGE;
    const layers = [
      svg("svg", { width, height }, sea, this.under, group), // a nested picture cuts the shallows off at the edge
      this.large && svg("rect", { class: "film", width, height }),
      this.glow,
      this.pointed,
      this.over,
      this.aim,
      this.lettering,
      this.exits,
      this.counters,
      this.effects,
    ];
    this.picture = svg(
      "svg",
      { class: "territory-board", role: "group", "aria-label": t("board"), style: { "--unit": `${unit}px` } },
      layers,
    );
    this.picture.classList.toggle("own-map", Boolean(world.look));
    this.picture.classList.toggle("large-map", this.large);
    const margin = (this.exits.length ? 72 : 12) * unit;
    const box = [-margin, -12 * unit, width + 2 * margin, height + 24 * unit];
    const spots = world.territories.map(({ capital }) => capital);
    this.camera = new Camera(this.picture, box, unit, spots, exits);
    this.panZoom = this.camera.panZoom;
    this.cursor = new Cursor(this.counters, spots);
    this.note = h("div", { class: "board-note", id: "territory-note" });
    this.noteTimer = 0;
    this.tray = new DiceTray();
    /** @type {number[]} The two ends of the last attack or move, which the dice must not hide. */
    this.engaged = [];
    this.camera.onmove = () => this.engage(this.engaged);
    // The zoom buttons come first, so that Tab leads from the board straight to the bar.
    const parts = [this.panZoom.controls, this.picture, this.note, this.tray.element];
    this.element = h("div", { class: "board territories" }, parts);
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
      if (id === null) return this.table.cancel();
      this.camera.home = id;
      this.table.click(id);
    };
    this.picture.addEventListener("click", click);
    this.picture.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return this.cursor.move(event);
      event.preventDefault();
      click(event);
    });
    this.picture.addEventListener("pointerover", (event) => {
      clearTimeout(this.noteTimer);
      this.point(place(event));
    });
    this.picture.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "touch") this.noteTimer = setTimeout(() => this.point(null), NOTE_AFTER_TAP_MS);
      else this.point(null);
    });
    // Chromium makes an SVG element with a focus listener a tab stop, so an ancestor listens.
    this.element.addEventListener("focusin", (event) => {
      const id = place(event);
      if (id === null) return;
      this.cursor.rest(id);
      if (!this.counters[id].matches(":focus-visible")) return;
      this.camera.show([id]);
      this.point(id);
    });
    this.element.addEventListener("focusout", () => this.picture.matches(":hover") || this.point(null));
  }

  /** A group at a territory's capital, in which a counter's radius is 30. @param {number} id @param {Record<string, any>} attributes @param {Child[]} children */
  at(id, attributes, ...children) {
    const transform = `translate(${this.world.territories[id].capital.join(" ")}) scale(${this.unit})`;
    return svg("g", { transform, ...attributes }, children);
  }

  /** @param {number} id */
  counter(id) {
    return this.at(
      id,
      { class: "counter", "data-place": id, role: "button" },
      svg("path", { transform: "scale(30)" }),
      svg("text", { class: "count", y: 12 }),
    );
  }

  /** @param {number} id */
  name(id) {
    const { name, short = name, capital } = this.world.territories[id];
    const transform = `translate(${capital.join(" ")}) scale(${this.unit})`;
    return svg("text", { class: "name", y: 58, transform }, this.world.look ? nameLines(name) : short);
  }

  /** @param {number} id @param {number} owner @param {number} count */
  holder(id, owner, count) {
    if (owner < 0 && !count) return this.vacant?.(id) ?? "";
    const name = owner < 0 ? t("neutrals") : this.table.state.players[owner]?.name;
    return t("holder", { name, pieces: this.pieces(count) });
  }

  /** @param {number[]} owners A seat, or -1 for nobody. @param {number[]} armies */
  paint(owners, armies) {
    this.counters.forEach((counter, id) => {
      const [owner, count] = [owners[id], armies[id]];
      const holder = this.holder(id, owner, count);
      const sameOwner = counter.dataset.owner === String(owner);
      if (sameOwner && holder === this.holders[id]) return;
      this.holders[id] = holder;
      counter.setAttribute("aria-label", `${this.world.territories[id].name}: ${holder || t("free")}`);
      counter.classList.toggle("neutral", owner < 0 && count > 0);
      counter.children[1].textContent = count ? String(count) : "";
      counter.children[1].classList.toggle("long", count > 99);
      if (sameOwner) return;
      counter.children[0].setAttribute("d", seatShape(owner));
      for (const element of [counter, this.lands[id], ...this.exitsTo(id)]) {
        element.dataset.owner = String(owner);
        Object.entries(seatStyle(owner)).forEach(([name, value]) => element.style.setProperty(name, value));
      }
    });
    if (this.pointedAt !== null) this.annotate(this.pointedAt);
  }

  /** @param {number} id */
  exitsTo(id) {
    return this.exits.filter((exit) => exit.dataset.place === String(id));
  }

  /** Light up what is picked and what may be clicked next. @param {Pick<Picking, "picked" | "next">} picking */
  select({ picked, next }) {
    const known = (/** @type {Place[]} */ places) => places.map(Number).filter((id) => id in this.lands);
    const [chosen, open] = [known(picked), known(next)];
    const { choices, seat, view } = this.table.state;
    const deciding = choices.length > 0 && seat !== null && view.to_act.includes(seat);
    if (this.lit === (this.lit = `${chosen};${open};${deciding}`)) return;
    this.counters.forEach((counter, id) => {
      const lit = open.includes(id) || chosen.includes(id);
      for (const part of [counter, ...this.exitsTo(id)]) part.classList.toggle("open", open.includes(id));
      counter.toggleAttribute("data-next", open.includes(id));
      counter.classList.toggle("picked", chosen.includes(id));
      counter.ariaPressed = chosen.includes(id) ? "true" : null;
      this.lands[id].classList.toggle("open", lit);
      this.lands[id].classList.toggle("dimmed", !lit && open.length > 0 && !this.large);
    });
    const source = (/** @type {number} */ id) =>
      this.lands[id].dataset.owner === "-1" ? "source free" : "source";
    fill(
      this.glow,
      open.map((id) => outline(this.world, id, { class: chosen.length ? "target" : source(id) })),
      chosen.map((id) => outline(this.world, id, { class: "picked" })),
    );
    fill(this.aim, chosen.length > 1 && this.arrow(chosen[0], chosen[1]));
    if (chosen.length > 1) this.engage(chosen);
    this.camera.offer(chosen, open, deciding);
    this.cursor.offer([...new Set([...chosen, ...open])]);
  }

  /** @param {number[]} places */
  engage(places) {
    this.engaged = places;
    this.tray.avoid(places.map((id) => this.camera.inset(id)));
  }

  /** Outline a territory, mark its neighbours, and describe it. @param {Place | null} place */
  point(place) {
    const id = place !== null && Number(place) in this.lands ? Number(place) : null;
    if (id !== this.pointedAt) this.mark(id);
    if (id === null) fill(this.note);
    else this.annotate(id);
  }

  /** @param {number | null} id */
  mark(id) {
    const { borders, one_way: oneWay = [], territories, regions, look } = this.world;
    if (this.pointedAt !== null) this.counters[this.pointedAt].removeAttribute("aria-describedby");
    this.pointedAt = id;
    const near = [
      ...borders.flatMap(([one, other]) => (one === id ? [other] : other === id ? [one] : [])),
      ...oneWay.flatMap(([source, target]) => (source === id ? [target] : [])),
    ];
    for (const parts of [this.counters, this.names])
      parts.forEach((part, other) => part.classList.toggle("near", near.includes(other)));
    if (id === null) return fill(this.pointed);
    this.counters[id].setAttribute("aria-describedby", this.note.id);
    const { region, capital } = territories[id];
    fill(
      this.pointed,
      look?.title &&
        svg("path", { class: "kin", d: regions[region].coast, style: { "--tint": tint(region) } }),
      outline(this.world, id, { class: "pointed" }),
    );
    // The note keeps out of the way of what it describes.
    this.note.classList.toggle("low", capital[1] < this.panZoom.centre[1] - this.panZoom.extent()[1] / 8);
  }

  /** @param {number} id */
  annotate(id) {
    const { one_way: oneWay = [], territories, regions, look } = this.world;
    const { name: region, bonus } = regions[territories[id].region];
    const name = h("strong", {}, territories[id].name);
    const oneWays = ["to", "from"].map((way, end) => {
      const names = oneWay.filter((ends) => ends[end] === id).map((ends) => territories[ends[1 - end]].name);
      return names.length > 0 && h("small", {}, t(`one-way.${way}`, { names: listed(names) }));
    });
    fill(
      this.note,
      look?.title ? t.parts("note.bonus", { name, region, bonus }) : t.parts("note", { name, region }),
      this.describe?.(id),
      this.holders[id] && h("small", { class: "holder", "data-holder": this.holders[id] }),
      oneWays,
      this.counters[id].matches(":focus-visible") &&
        h("small", { class: "keys", "aria-hidden": "true" }, t("keys")),
    );
  }

  /** @param {number} source @param {number} target */
  arrow(source, target, kind = "") {
    return svg("g", { class: `arrow ${kind}` }, arrow(this.world, source, target, this.unit));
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
    const last = events.findLast(({ values }) => (values.target ?? values.territory) in this.lands)?.values;
    if (last)
      this.camera.watch([last.target ?? last.territory, last.source].filter((id) => id in this.lands));
    for (const { key, values } of events.slice(-MOST_ANIMATED)) {
      const { source, target } = values;
      if (key === "event.reinforced") this.float(values.territory, `+${values.amount}`, "gain");
      if (key === "event.claimed") this.flash(outline(this.world, values.territory, { class: "taken" }));
      if (key === "event.conquered") this.flash(outline(this.world, target, { class: "taken" }));
      if (key === "event.moved" || key === "event.advanced") this.flash(this.arrow(source, target));
      if (key === "event.moved") this.float(target, `+${values.amount}`, "gain");
    }
    const thrown = events.findLast((event) => event.key === "event.throw");
    if (!thrown) return;
    this.tray.show(thrown.values, this.world);
    this.strike(thrown.values, events);
  }

  /** The last attack, with the losses of all its throws. @param {Record<string, any>} attack @param {GameEvent[]} events */
  strike({ source, target }, events) {
    const throws = events.filter(
      ({ key, values }) => key === "event.throw" && values.source === source && values.target === target,
    );
    this.engage([source, target]);
    this.flash(this.arrow(source, target, "hostile"));
    for (const [side, id] of Object.entries({ lost: source, killed: target })) {
      const total = throws.reduce((sum, { values }) => sum + values[side], 0);
      if (total) this.float(id, `−${total}`, "loss");
    }
  }
}
