// The editor of a graph of territories: its tools, its board and its side panel.

import { button, fill, h, useStyle } from "../../../lib/dom.js";
import { freshName } from "../../drafts.js";
import { keepingFocus } from "../../keyboard.js";
import { Canvas } from "./canvas.js";
import { nearest, removeTerritory, toggleBorder } from "./graph.js";
import { inspector } from "./inspector.js";
import { t } from "./words.js";

await Promise.all(
  ["../../../boards/territory.css", "./desk.css"].map((name) => useStyle(new URL(name, import.meta.url))),
);

/** The editor that an owner and its desk make. @param {DeskOwner & {desk: Desk}} owner @returns {Editor} */
export function editorOf(owner) {
  return {
    element: owner.desk.element,
    update(replaced) {
      if (replaced) owner.mend();
      owner.desk.update(replaced);
    },
  };
}

export class Desk {
  /** @param {Bench} bench @param {DeskOwner} owner */
  constructor(bench, owner) {
    this.bench = bench;
    this.owner = owner;
    this.tool = "move";
    this.chosen = -1;
    /** @type {number[][]} Of the outline that is being traced. */
    this.corners = [];
    this.canvas = new Canvas(this);
    this.tools = h("div", { class: "tools" });
    this.inspected = h("div");
    this.owned = h("div");
    const panel = h("aside", {}, this.inspected, this.owned);
    this.element = h("div", { class: "map-desk" }, this.tools, this.canvas.element, panel);
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.choose(-1));
  }

  /** @param {boolean} replaced */
  update(replaced) {
    if (!(this.chosen in this.owner.graph().territories)) this.chosen = -1;
    const typing = !replaced && document.activeElement?.matches(".map-desk input");
    keepingFocus(this.element, () => {
      this.canvas.draw();
      if (typing) return;
      this.drawControls();
      fill(this.owned, this.owner.panel());
    });
  }

  /** @param {string} label */
  focus(label) {
    const found = this.element.querySelector(`[aria-label="${CSS.escape(label)}"]`);
    /** @type {HTMLElement | null} */ (found)?.focus();
    if (found instanceof HTMLInputElement) found.select();
  }

  drawControls() {
    const { owner } = this;
    const { territories, picture } = owner.graph();
    const names = ["move", "add", ...owner.kinds, ...Object.keys(owner.brushes ?? {})];
    if (picture) names.push("outline");
    if (!names.includes(this.tool)) this.tool = "move";
    const tool = (/** @type {string} */ name) =>
      button(t(`tool.${name}`), () => this.take(name), {
        tip: t(`tool.${name}.hint`),
        "aria-pressed": String(name === this.tool),
      });
    this.element.dataset.tool = this.tool;
    fill(
      this.tools,
      h("div", { class: "segments", role: "group", "aria-label": t("tools") }, names.map(tool)),
      this.corners.length > 2 && button(t("finish"), () => this.finishOutline(), { class: "primary" }),
      h("small", {}, t(`tool.${this.tool}.hint`)),
    );
    const idle = h(
      "section",
      {},
      h("p", { class: "muted" }, territories.length ? t("idle") : t("idle.empty")),
      button(t("territory.new"), () => this.add(this.freePlace())),
    );
    fill(this.inspected, this.chosen < 0 ? idle : inspector(this));
  }

  /** @param {string} tool */
  take(tool) {
    this.tool = tool;
    this.choose(this.borderKind() ? -1 : this.chosen);
  }

  /** @param {number} id */
  choose(id) {
    this.chosen = id;
    this.corners = [];
    keepingFocus(this.element, () => {
      this.canvas.highlight();
      this.drawControls();
    });
  }

  /** A change from outside the panel's fields, after which they must be drawn anew. @param {(graph: DraftGraph) => void} edit @param {unknown} [stroke] */
  change(edit, stroke) {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    this.bench.change(() => edit(this.owner.graph()), stroke);
  }

  borderKind() {
    return this.owner.kinds.find((kind) => kind === this.tool);
  }

  /** @param {number} id @param {number[]} point */
  clickPin(id, point) {
    const brush = this.owner.brushes?.[this.tool];
    if (brush) this.change((graph) => brush(graph.territories[id]));
    else if (this.corners.length) this.clickBoard(point);
    else if (this.borderKind() && this.chosen >= 0 && this.chosen !== id) this.join(this.chosen, id, true);
    else this.choose(this.borderKind() && this.chosen === id ? -1 : id);
  }

  /** @param {number[]} point */
  clickBoard(point) {
    const graph = this.owner.graph();
    if (this.tool === "add") this.add(point);
    else if (this.tool === "outline" && this.chosen >= 0) {
      this.corners.push(point);
      this.canvas.highlight();
      this.drawControls();
    } else if (this.owner.brushes?.[this.tool] && graph.territories.length)
      this.clickPin(nearest(graph, point), point);
    else this.choose(-1);
  }

  /** @param {number[]} at */
  add(at) {
    this.change(({ territories }) => {
      territories.push({ name: freshName(t("territory"), territories), at, ...this.owner.fresh() });
      this.chosen = territories.length - 1;
    });
    // On a touch screen, that would bring up the keyboard over the board.
    if (matchMedia("(pointer: fine)").matches) this.focus(t("territory.name"));
  }

  /** Of some places on a grid, the one furthest from all territories. */
  freePlace() {
    const [graph, size] = [this.owner.graph(), this.owner.size()];
    const places = Array.from({ length: 49 }, (_, at) =>
      [at % 7, Math.floor(at / 7)].map((step, axis) => Math.round((size[axis] * (step + 1)) / 8)),
    );
    const room = (/** @type {number[]} */ [x, y]) =>
      Math.min(1e6, ...graph.territories.map(({ at }) => Math.hypot(at[0] - x, at[1] - y)));
    return places.reduce((best, place) => (room(place) > room(best) ? place : best), places[24]);
  }

  /** @param {number} id @param {number[]} at @param {unknown} [stroke] */
  move(id, at, stroke) {
    this.chosen = id;
    this.change((graph) => (graph.territories[id].at = at), stroke);
  }

  /** @param {number} source @param {number} target @param {boolean} keep Whether the source stays chosen. */
  join(source, target, keep = false) {
    const kind = this.borderKind();
    this.chosen = keep ? source : -1;
    if (kind && source !== target) this.change((graph) => toggleBorder(graph, [source, target], kind));
    else this.choose(this.chosen);
  }

  /** @param {number} id */
  remove(id) {
    this.chosen = -1;
    this.change((graph) => removeTerritory(graph, id));
  }

  finishOutline() {
    const [id, outline] = [this.chosen, `M${this.corners.map((corner) => corner.join(" ")).join("L")}Z`];
    [this.chosen, this.corners] = [-1, []];
    this.change((graph) => (graph.territories[id].outline = outline));
  }

  /** The buttons for the picture. @param {number} longest @param {(size: number[]) => void} [fit] Adapts the draft to a new one. */
  pictureButtons(longest, fit) {
    const pick = async () => {
      const picked = await this.bench.picture(longest);
      if (!picked) return;
      this.change((graph) => {
        fit?.(picked.size);
        graph.picture = picked.picture;
      });
    };
    const { picture } = this.owner.graph();
    return [
      button(picture ? t("picture.change") : t("picture.use"), pick),
      picture && button(t("picture.remove"), () => this.change((graph) => delete graph.picture)),
    ];
  }
}
