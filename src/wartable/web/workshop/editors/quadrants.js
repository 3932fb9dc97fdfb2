// The editor of a box of Quadrants, one at a time, with its edge sectors round it.

import { shortened, tint } from "../../boards/own-map.js";
import { button, h, svg } from "../../lib/dom.js";
import { freshName, recordsIn } from "../drafts.js";
import { Desk, editorOf } from "./territories/desk.js";
import { mend, nearest } from "./territories/graph.js";
import { input, labelled } from "./territories/inspector.js";
import { t } from "./territories/words.js";

const SIDE = 800;
const SECTORS = 8;
const SECTOR = { x: -47, y: -24, width: 94, height: 48, rx: 8 };
/** @type {Record<string, string>} What a click makes of each kind of sector. */
const NEXT = { "~": "L", L: "c", c: "~" };

/** @param {Bench} bench @returns {Editor} */
export function mount(bench) {
  return editorOf(new BoxEditor(bench));
}

/** The point so many sectors along a side, clockwise, and so far outside it. @param {number} side @param {number} sectors */
function onEdge(side, sectors, out = 0) {
  const [along, far] = [(sectors * SIDE) / SECTORS, SIDE + out];
  return [
    [along, -out],
    [far, along],
    [SIDE - along, far],
    [-out, SIDE - along],
  ][side];
}

/** @implements {DeskOwner} */
class BoxEditor {
  margin = 70;
  /** @type {BorderKind[]} */
  kinds = ["borders", "lanes", "one_way"];
  current = 0;

  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    /** @type {Desk} */
    this.desk = new Desk(bench, this);
  }

  mend() {
    const { data } = this.bench;
    data.quadrants = recordsIn(data.quadrants);
    if (!data.quadrants.length) data.quadrants.push({ name: freshName(t("quadrant"), []), bonus: 3 });
    for (const quadrant of data.quadrants) {
      quadrant.name = String(quadrant.name ?? "");
      mend(quadrant, this.kinds, this.size());
      const known = (/** @type {any} */ sector) =>
        typeof sector === "string" && /^[Lc]\d+$/.test(sector) && sector.slice(1) in quadrant.territories;
      quadrant.sides = [0, 1, 2, 3].map((side) =>
        Array.from({ length: SECTORS }, (_, at) => quadrant.sides?.[side]?.[at]).map((sector) =>
          known(sector) ? sector : "~",
        ),
      );
    }
    this.current = Math.min(this.current, data.quadrants.length - 1);
  }

  /** @returns {DraftGraph & {name: string, sides: string[][]}} */
  graph() {
    return this.bench.data.quadrants[this.current];
  }

  size() {
    return [SIDE, SIDE];
  }

  /** @param {number} id */
  colour(id) {
    return tint(id);
  }

  fresh() {
    return {};
  }

  shape() {
    const { territories, borders, lanes, sides } = this.graph();
    return [territories.map(({ at }) => at), borders, lanes, sides];
  }

  async board() {
    const { outlines, coast } = await this.bench.tool("drawing", this.graph());
    const land = (/** @type {string} */ d, /** @type {number} */ id) =>
      svg("path", { class: "land", d, style: { "--tint": tint(id) } });
    return svg(
      "svg",
      { class: "atlas tinted", width: SIDE, height: SIDE, style: { "--unit": "0.7px" } },
      svg("path", { class: "shallows", d: coast }),
      outlines.map(land),
      svg("path", { class: "coast", d: coast }),
    );
  }

  marks() {
    return this.graph().sides.map((sectors, side) => sectors.map((_, at) => this.sector(side, at)));
  }

  /** @param {number} side @param {number} at */
  sector(side, at) {
    const { sides, territories } = this.graph();
    const [kind, id] = [sides[side][at][0], Number(sides[side][at].slice(1))];
    const land = kind === "~" ? null : territories[id];
    const click = () => {
      const usual = land ? id : nearest(this.graph(), onEdge(side, at + 0.5));
      const owner = this.desk.chosen < 0 ? usual : this.desk.chosen;
      const next = land && owner !== id ? kind : NEXT[kind];
      if (owner >= 0) this.desk.change(() => (sides[side][at] = next === "~" ? next : next + owner));
    };
    const pressed = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      click();
    };
    return [
      land &&
        kind === "c" &&
        svg("path", { class: "sea-way", d: this.seaWay(land.at, onEdge(side, at + 0.5)) }),
      svg(
        "g",
        {
          class: `sector ${land ? kind : ""}`,
          transform: `translate(${onEdge(side, at + 0.5, 30)}) rotate(${side % 2 ? -90 : 0})`,
          style: { "--tint": tint(id) },
          onclick: click,
          onkeydown: pressed,
        },
        svg("rect", {
          ...SECTOR,
          role: "button",
          "aria-label": t(`side.${side}`, { n: at + 1 }),
          tip: land ? t(`sector.${kind}`, { name: land.name }) : t("sector.sea"),
        }),
        svg("text", { y: 6, "aria-hidden": "true" }, land ? shortened(land.name, 7) : "≈"),
      ),
    ];
  }

  /** From the edge, part of the way to a capital. @param {number[]} capital @param {number[]} edge */
  seaWay(capital, edge) {
    return `M${edge}L${edge.map((at, axis) => at + 0.6 * (capital[axis] - at))}`;
  }

  /** @param {number} at */
  open(at) {
    this.current = at;
    this.desk.choose(-1);
    this.desk.update(true);
  }

  panel() {
    const { bench, desk } = this;
    const [{ quadrants }, quadrant] = [bench.data, this.graph()];
    const restructure = (/** @type {() => void} */ edit) => () => {
      desk.chosen = -1;
      desk.change(() => {
        edit();
        this.mend();
      });
    };
    const add = restructure(() => {
      this.current = quadrants.push({ name: freshName(t("quadrant"), quadrants), bonus: 3 }) - 1;
      desk.tool = "add";
    });
    const clear = restructure(() => {
      quadrant.territories = [];
      desk.tool = "add";
    });
    const remove = restructure(() => quadrants.splice(this.current, 1));
    const tab = (/** @type {any} */ { name }, /** @type {number} */ at) =>
      button(name || t("unnamed"), () => this.open(at), {
        "aria-label": t("quadrant.open", { name }),
        "aria-pressed": String(at === this.current),
      });
    return [
      h(
        "section",
        {},
        h("h2", {}, t("quadrant.box")),
        h("div", { class: "tiles" }, quadrants.map(tab)),
        button(t("quadrant.new"), add),
      ),
      h(
        "section",
        {},
        h("h2", {}, t("quadrant.this")),
        labelled(t("name"), input(bench, quadrant, "name", t("quadrant.name"), { maxlength: 24 })),
        labelled(
          t("bonus"),
          input(bench, quadrant, "bonus", t("bonus"), { min: 0, max: 1000 }),
          t("bonus.tip"),
        ),
        h(
          "div",
          { class: "row" },
          desk.pictureButtons(SIDE),
          button(t("quadrant.empty"), clear),
          button(t("quadrant.remove"), remove),
        ),
        h("small", {}, t("sectors")),
      ),
    ];
  }
}
