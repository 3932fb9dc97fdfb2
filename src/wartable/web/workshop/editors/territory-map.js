// The editor of a territory map.

import { drawAtlas } from "../../boards/atlas.js";
import { tint } from "../../boards/own-map.js";
import { showFailure } from "../../lib/dialog.js";
import { button, dropdown, h, svg } from "../../lib/dom.js";
import { freshName, recordsIn } from "../drafts.js";
import { menu } from "../keyboard.js";
import { Desk, editorOf } from "./territories/desk.js";
import { mend, numberOr, within } from "./territories/graph.js";
import { input, labelled } from "./territories/inspector.js";
import { t } from "./territories/words.js";

const USUAL_SIZE = [1600, 1040];
const PICTURE_SIDE = 2400;

/** @param {Bench} bench @returns {Promise<Editor>} */
export async function mount(bench) {
  return editorOf(new MapEditor(bench, await bench.tool("stock", {})));
}

/** @implements {DeskOwner} */
class MapEditor {
  margin = 20;
  /** @type {BorderKind[]} */
  kinds = ["borders", "one_way"];
  /** The continent that is painted, and that new territories join. */
  current = 0;
  /** @type {DeskOwner["brushes"]} */
  brushes = { paint: (land) => (land.continent = this.current) };

  /** @param {Bench} bench @param {{templates: Record<string, any>, generals: string[], lands: string[]}} stock */
  constructor(bench, stock) {
    this.bench = bench;
    this.stock = stock;
    /** @type {Desk} */
    this.desk = new Desk(bench, this);
  }

  mend() {
    const { data } = this.bench;
    data.size = USUAL_SIZE.map((usual, axis) => Math.max(200, numberOr(data.size?.[axis], usual)));
    data.continents = recordsIn(data.continents);
    if (!data.continents.length) data.continents.push({ name: freshName(t("continent"), []), bonus: 2 });
    for (const continent of data.continents) continent.name = String(continent.name ?? "");
    mend(data, this.kinds, data.size);
    for (const land of data.territories) {
      if (!(Number.isInteger(land.continent) && land.continent in data.continents)) land.continent = 0;
    }
    if (!(this.current in data.continents)) this.current = 0;
  }

  /** @returns {DraftGraph} */
  graph() {
    return this.bench.data;
  }

  size() {
    return this.bench.data.size;
  }

  /** @param {number} id */
  colour(id) {
    return tint(this.graph().territories[id].continent ?? 0);
  }

  /** @param {DraftLand} land */
  about({ continent = 0, general }) {
    return [this.bench.data.continents[continent].name, general && t("pin.homeland", { general })];
  }

  /** @param {DraftLand} land */
  isPainted({ continent }) {
    return this.desk.tool === "paint" && continent === this.current;
  }

  fresh() {
    return { continent: this.current };
  }

  shape() {
    const { size, territories, borders } = this.bench.data;
    return [size, borders, territories.map((/** @type {DraftLand} */ land) => [land.at, land.continent])];
  }

  async board() {
    const [width, height] = this.size();
    const used = [...new Set(this.graph().territories.map((land) => land.continent ?? 0))];
    /** @type {World} */
    const world = await this.bench.tool("board", this.bench.data);
    // The board has no empty continents, so its numbers may differ.
    used.sort((one, other) => one - other);
    const { group } = drawAtlas(world, world.look?.unit ?? 1, (region) => tint(used[region]));
    return svg("svg", { width, height, viewBox: `0 0 ${world.size.join(" ")}` }, group);
  }

  /** @param {DraftLand} land */
  fields(land) {
    const { continents, territories } = this.bench.data;
    const choice = (/** @type {"land" | "general"} */ key) => {
      const [title, none] = [t(`choice.${key}`), t(`choice.${key}.none`)];
      /** @type {[string, string][]} */
      const values = this.stock[`${key}s`].map((name) => [name, key === "land" ? t(`land.${name}`) : name]);
      const set = (/** @type {string} */ value) =>
        this.desk.change(() => {
          if (key === "general")
            for (const other of territories) if (other.general === value) delete other.general;
          if (value) land[key] = value;
          else delete land[key];
        });
      return labelled(
        title,
        dropdown(title, [["", none], ...values], land[key] ?? "", set),
        t(`choice.${key}.tip`),
      );
    };
    const names = continents.map((/** @type {any} */ { name }, /** @type {number} */ at) => [`${at}`, name]);
    const join = (/** @type {string} */ at) =>
      this.desk.change(() => (land.continent = this.current = Number(at)));
    return [
      labelled(t("continent"), dropdown(t("continent"), names, String(land.continent), join)),
      h("h2", {}, t("riskape")),
      choice("land"),
      choice("general"),
    ];
  }

  panel() {
    const { bench, desk } = this;
    const add = () => {
      desk.tool = "paint";
      desk.change(() => {
        const { continents } = bench.data;
        this.current = continents.push({ name: freshName(t("continent"), continents), bonus: 2 }) - 1;
      });
      desk.focus(t("continent.name", { n: this.current + 1 }));
    };
    const tidy = () => bench.tool("tidied", bench.data).then((data) => this.replace(data), showFailure);
    const empty = { size: USUAL_SIZE, continents: [], territories: [], borders: [] };
    /** @type {Record<string, any>} */
    const templates = { [t("map.empty")]: empty, ...this.stock.templates };
    /** @type {[string, string][]} */
    const starts = Object.keys(templates).map((name) => [name, name]);
    const rows = bench.data.continents.map((/** @type {any} */ _, /** @type {number} */ at) => this.row(at));
    return [
      h(
        "section",
        {},
        h("h2", {}, t("continents")),
        h("ul", { class: "entries" }, rows),
        button(t("continent.new"), add),
      ),
      h(
        "section",
        {},
        h("h2", {}, t("map")),
        h(
          "div",
          { class: "row" },
          desk.pictureButtons(PICTURE_SIDE, (size) => this.resize(size)),
          !bench.data.picture &&
            bench.data.territories.length > 3 &&
            button(t("map.spread"), tidy, { tip: t("map.spread.tip") }),
        ),
        menu(t("map.restart"), starts, (name) => this.replace(structuredClone(templates[name]))),
      ),
    ];
  }

  /** @param {number} at */
  row(at) {
    const { bench, desk } = this;
    const { continents, territories } = bench.data;
    const paint = () => {
      this.current = at;
      desk.take("paint");
      desk.update(true);
    };
    const remove = () =>
      desk.change(() => {
        continents.splice(at, 1);
        for (const land of territories) if (land.continent >= Math.max(at, 1)) land.continent--;
        this.current = 0;
      });
    const n = at + 1;
    const count = territories.filter((/** @type {DraftLand} */ land) => land.continent === at).length;
    return h(
      "li",
      {},
      button(n, paint, {
        class: "swatch",
        style: { "--tint": tint(at) },
        tip: t("continent.paint.tip", { n: count }),
        "aria-label": t("continent.paint", { n }),
        "aria-pressed": String(at === this.current),
      }),
      input(bench, continents[at], "name", t("continent.name", { n }), { maxlength: 100 }),
      input(bench, continents[at], "bonus", t("continent.bonus", { n }), {
        min: 0,
        max: 1000,
        tip: t("bonus.tip"),
      }),
      button("×", remove, {
        class: "quiet",
        "aria-label": t("continent.remove", { n }),
        disabled: continents.length < 2,
      }),
    );
  }

  /** @param {any} data */
  replace(data) {
    this.desk.chosen = -1;
    this.desk.change(() => {
      for (const key of Object.keys(this.bench.data)) delete this.bench.data[key];
      Object.assign(this.bench.data, data);
      this.mend();
    });
  }

  /** Gives the board a picture's proportions, and stretches what is on it. @param {number[]} picture */
  resize(picture) {
    const { data } = this.bench;
    const size = picture.map((side) =>
      Math.max(200, Math.round((side * PICTURE_SIDE) / Math.max(...picture))),
    );
    const stretched = (/** @type {number[]} */ point) =>
      within(
        point.map((at, axis) => (at * size[axis]) / data.size[axis]),
        size,
      );
    for (const land of this.graph().territories) {
      land.at = stretched(land.at);
      land.outline &&= land.outline.replace(/\d+ \d+/g, (pair) =>
        stretched(pair.split(" ").map(Number)).join(" "),
      );
    }
    data.size = size;
  }
}
