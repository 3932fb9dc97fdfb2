// The editor of a box of Quadrants, one at a time, with its edge sectors round it.

import { shortened, tint } from "../../boards/own-map.js";
import { button, h, svg } from "../../lib/dom.js";
import { Desk } from "./territories/desk.js";
import { freshName, mend, nearest, records } from "./territories/graph.js";
import { input, labelled } from "./territories/inspector.js";

const SIDE = 800;
const SECTORS = 8;
const SIDES = ["North", "East", "South", "West"];
/** @type {Record<string, string[]>} For each kind of sector, its words and the kind that a click makes of it. */
const SECTOR = { "~": ["open sea", "L"], L: ["land of", "c"], c: ["coast of", "~"] };

/** @param {Bench} bench @returns {Editor} */
export function mount(bench) {
  const owner = new BoxEditor(bench);
  return {
    element: owner.desk.element,
    update(replaced) {
      if (replaced) owner.mend();
      owner.desk.update(replaced);
    },
  };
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
    data.quadrants = records(data.quadrants);
    if (!data.quadrants.length) data.quadrants.push({ name: "Quadrant 1", bonus: 3 });
    for (const quadrant of data.quadrants) {
      quadrant.name = String(quadrant.name ?? "");
      mend(quadrant, this.kinds, this.size());
      const known = (/** @type {any} */ sector) =>
        typeof sector === "string" && /^[Lc]\d+$/.test(sector) && sector.slice(1) in quadrant.territories;
      quadrant.sides = SIDES.map((_, side) =>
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
      const next = land && owner !== id ? kind : SECTOR[kind][1];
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
          role: "button",
          tabindex: 0,
          "aria-label": `${SIDES[side]} ${at + 1}`,
          transform: `translate(${onEdge(side, at + 0.5, 30)}) rotate(${side % 2 ? -90 : 0})`,
          style: { "--tint": tint(id) },
          onclick: click,
          onkeydown: pressed,
        },
        svg("title", {}, [SECTOR[kind][0], land?.name].join(" ")),
        svg("rect", { x: -47, y: -24, width: 94, height: 48, rx: 8 }),
        svg("text", { y: 6 }, land ? shortened(land.name, 7) : "≈"),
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
      this.current = quadrants.push({ name: freshName("Quadrant", quadrants), bonus: 3 }) - 1;
      desk.tool = "add";
    });
    const clear = restructure(() => {
      quadrant.territories = [];
      desk.tool = "add";
    });
    const remove = restructure(() => quadrants.splice(this.current, 1));
    const tab = (/** @type {any} */ { name }, /** @type {number} */ at) =>
      button(name || "Unnamed", () => this.open(at), {
        "aria-label": `Quadrant ${name}`,
        "aria-pressed": String(at === this.current),
      });
    return [
      h(
        "section",
        {},
        h("h3", {}, "This Quadrant"),
        labelled("Name", input(bench, quadrant, "name", "Quadrant's name", { maxlength: 24 })),
        labelled("Bonus", input(bench, quadrant, "bonus", "Bonus", { min: 0, max: 1000 })),
        h(
          "small",
          {},
          "Round the edge, a click turns a sector from open sea to land, and then to coast (dashed), for the chosen or the nearest territory. Land must face land, and coast that faces coast is a sea border.",
        ),
        h(
          "div",
          { class: "row" },
          desk.pictureButtons(SIDE),
          button("Empty it", clear),
          button("Remove", remove),
        ),
      ),
      h(
        "section",
        {},
        h("h3", {}, "The box"),
        h("div", { class: "tiles" }, quadrants.map(tab)),
        button("New Quadrant", add),
      ),
    ];
  }
}
