// The editor of the option `board`: pick a ready board, draw one, or drag and turn Quadrants.
// The server judges every layout; this only shows what it says.

import { refill } from "../../boards/territory/redraw.js";
import { optionEditor } from "../../home/options.js";
import { api } from "../../lib/api.js";
import { showFailure } from "../../lib/dialog.js";
import { button, capitalised, dropdown, fill, h, segments, svg } from "../../lib/dom.js";
import { draggable } from "../../lib/drag.js";
import { t } from "./words.js";

/** @typedef {{name: string, turns: number} | null} Cell */

const ask = (/** @type {object} */ request) => api("games/risiko/workbench", request);
/** @type {Promise<any> | undefined} */
let pieces;
/** Tells the composer on the page that other Quadrants were chosen. */
let restock = () => {};

/** @param {OptionContext} context */
export function mapEditor(context) {
  const set = (/** @type {any} */ value) => {
    context.set(value);
    restock();
  };
  return optionEditor({ ...context, set });
}

/** @param {OptionContext} context */
export function boardEditor(context) {
  const holder = h("div");
  /** @param {string} value */
  const compose = async (value) => {
    const { map } = context.values;
    const element = h("div", { class: "composer" });
    fill(holder, element);
    if (map && !/"kind": *"quadrants"/.test(map.text))
      return fill(element, h("small", {}, t("composer.whole")));
    const stock = await (map ? ask({ map }) : (pieces ??= ask({})));
    await new Composer(context, stock, element).pick(value);
  };
  restock = () => {
    context.set("auto");
    compose("auto").catch(showFailure);
  };
  compose(context.value).catch(showFailure);
  return holder;
}

class Composer {
  /** @param {OptionContext} context @param {{quadrants: any[], boards: any[]}} stock @param {Element} element */
  constructor(context, stock, element) {
    this.context = context;
    this.stock = stock;
    this.map = context.values.map;
    this.element = element;
    this.suitable = stock.boards
      .filter(({ territories }) => territories % context.players === 0)
      .map(({ board }) => board);
    this.width = 3;
    /** @type {Cell[]} */
    this.cells = [];
    /** @type {string | null} The spare Quadrant that a click has taken in hand. */
    this.inHand = null;
    this.value = "";
    this.verdict = /** @type {any} */ (null);
    this.asked = 0;
  }

  /** @param {string} value A ready board's id, or a layout. */
  pick(value) {
    if (this.map && !value.includes(",")) return this.judge({ layout: "-,-,-/-,-,-", fill: 0 });
    const ready = value.includes(",")
      ? null
      : (this.suitable.find(({ id }) => id === value) ?? this.suitable[0]);
    return this.judge({ layout: ready?.layout ?? value }, ready?.id);
  }

  /** @param {object} request @param {string} [id] */
  async judge(request, id) {
    const turn = ++this.asked;
    const verdict = await ask({ players: this.context.players, map: this.map, ...request });
    if (turn !== this.asked || !this.element.isConnected) return;
    /** @type {string[][]} */
    const rows = verdict.layout.split("/").map((/** @type {string} */ row) => row.split(","));
    this.width = rows[0].length;
    this.cells = rows
      .flat()
      .map((cell) => (cell === "-" ? null : { name: cell.split(":")[0], turns: Number(cell.split(":")[1]) }));
    this.verdict = verdict;
    this.context.set((this.value = id ?? verdict.layout));
    this.draw();
  }

  /** @param {{fit?: number, fill?: number}} wish */
  changed(wish = {}) {
    const cells = this.cells.map((cell) => (cell ? `${cell.name}:${cell.turns}` : "-"));
    const rows = Array.from({ length: 6 / this.width }, (_, row) =>
      cells.slice(row * this.width, (row + 1) * this.width),
    );
    this.inHand = null;
    this.judge({ layout: rows.join("/"), ...wish }).catch(showFailure);
  }

  draw() {
    /** @type {[string, string][]} */
    const boards = this.suitable.map(({ id }) => [id, this.context.schema.labels?.[id].title ?? id]);
    if (this.value.includes(",")) boards.push([this.value, t("composer.own")]);
    const reshape = (/** @type {number} */ width) => {
      this.width = width;
      this.changed();
    };
    const complete = () => this.changed({ fill: Math.floor(Math.random() * 2 ** 48) });
    const clear = () => {
      this.cells.fill(null);
      this.changed();
    };
    const spare = this.stock.quadrants.filter(
      ({ quadrant }) => !this.cells.some((cell) => cell?.name === quadrant.name),
    );
    refill(
      this.element,
      h(
        "div",
        { class: "row" },
        !this.map &&
          dropdown(t("composer.ready"), boards, this.value, (value) => this.pick(value).catch(showFailure)),
        button(t("composer.random"), () => {
          this.cells.fill(null);
          complete();
        }),
        this.cells.includes(null) && button(t("composer.fill"), complete),
        segments(
          t("composer.shape"),
          [
            [3, "3 × 2"],
            [2, "2 × 3"],
          ],
          this.width,
          reshape,
        ),
        button(t("composer.clear"), clear, { class: "quiet" }),
      ),
      h(
        "div",
        { class: "slots", style: { "--width": this.width } },
        this.cells.map((cell, at) => this.slot(cell, at)),
        this.overlay(),
      ),
      this.report(),
      h("small", {}, t("composer.help")),
      h(
        "div",
        { class: "spare" },
        spare.map(({ quadrant }) => this.spareTile(quadrant.name)),
      ),
    );
  }

  /** @param {string} name */
  piece(name) {
    return this.stock.quadrants.find(({ quadrant }) => quadrant.name === name);
  }

  /** @param {string} name */
  about(name) {
    const { territories, bonus } = this.piece(name).quadrant;
    return t("composer.quadrant", { n: territories.length, bonus });
  }

  /** @param {string} name @param {number} turns */
  tile(name, turns) {
    const { quadrant, drawing } = this.piece(name);
    const paths = (/** @type {string} */ kind, /** @type {string[]} */ list) =>
      list.map((d) => svg("path", { class: kind, d }));
    const parts = [
      paths("shallows", [drawing.coast]),
      paths("lanes", drawing.lanes),
      paths("land", drawing.outlines),
      paths("coast", [drawing.coast]),
      drawing.picture &&
        svg("image", { href: drawing.picture, width: 800, height: 800, preserveAspectRatio: "none" }),
    ];
    return [
      svg(
        "svg",
        { class: "atlas", viewBox: "0 0 800 800", "aria-hidden": "true" },
        svg("g", { transform: `rotate(${90 * turns} 400 400)` }, parts),
      ),
      h("span", {}, `${name} · ${quadrant.territories.length}`),
    ];
  }

  /** @param {Cell} cell @param {number} at */
  slot(cell, at) {
    const click = () => {
      if (this.inHand) this.cells[at] = { name: this.inHand, turns: 0 };
      else if (cell) this.cells[at] = { name: cell.name, turns: ((this.cells[at]?.turns ?? 0) + 1) % 4 };
      this.changed(this.inHand ? { fit: at } : {});
    };
    const label = h(
      "i",
      { class: "unseen" },
      t(cell ? "composer.turn" : "composer.empty", { n: at + 1 }),
      " ",
    );
    const slot = button([label, cell && this.tile(cell.name, cell.turns)], click, {
      class: cell ? "tile" : "tile empty",
      "data-slot": at,
      "data-key": at,
      tip: cell && this.about(cell.name),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
        (key === "Delete" || key === "Backspace") && this.drop(cell, null, at),
    });
    if (cell) draggable(slot, (target) => this.drop(cell, target, at));
    return slot;
  }

  /** @param {string} name */
  spareTile(name) {
    const take = () => {
      this.inHand = this.inHand === name ? null : name;
      this.draw();
    };
    const tile = button(this.tile(name, 0), take, {
      class: "tile",
      "data-key": name,
      tip: this.about(name),
      "aria-pressed": String(this.inHand === name),
    });
    draggable(tile, (target) => this.drop({ name, turns: 0 }, target));
    return tile;
  }

  /** Dropped on another place, two Quadrants swap; dropped off the board, one is taken away. @param {Cell} cell @param {Element | null} target @param {number} [from] */
  drop(cell, target, from) {
    const to = target?.closest("[data-slot]")?.getAttribute("data-slot");
    if (from !== undefined) this.cells[from] = to ? this.cells[Number(to)] : null;
    if (to) this.cells[Number(to)] = cell;
    this.changed(to ? { fit: Number(to) } : {});
  }

  /** The sea routes that the seams give, and in red where land faces sea. */
  overlay() {
    const { routes, clashes } = this.verdict;
    return svg(
      "svg",
      {
        class: "atlas overlay",
        viewBox: `0 0 ${800 * this.width} ${4800 / this.width}`,
        "aria-hidden": "true",
      },
      routes.map((/** @type {any} */ route) => svg("path", { class: "lanes", d: route.path })),
      clashes.map((/** @type {number[][]} */ ends) =>
        svg("path", { class: "clash", d: `M${ends.join("L")}` }),
      ),
    );
  }

  report() {
    const { territories, faults } = this.verdict;
    const count = h("b", {}, t("composer.count", { n: territories }));
    const fault = (/** @type {any} */ { text, rule }) =>
      h(
        "li",
        {},
        capitalised(text),
        " ",
        h("a", { class: "rule", href: `/rules/${rule}`, target: "_blank" }, rule),
      );
    return h(
      "div",
      { class: "verdict", role: "status" },
      faults.length
        ? [count, h("ul", { class: "failure" }, faults.map(fault))]
        : t.parts("composer.fits", { count, each: territories / this.context.players }),
    );
  }
}
