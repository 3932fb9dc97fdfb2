// The fields of the chosen territory, and the controls that the side panel is made of.

import { button, dropdown, h } from "../../../lib/dom.js";
import { menu } from "../../keyboard.js";
import { allBorders, setBorder } from "./graph.js";
import { t } from "./words.js";

/** @param {string} title @param {Element} control @param {string} [tip] */
export function labelled(title, control, tip) {
  return h("label", { tip }, h("span", {}, title), control);
}

/**
 * A field of a record in the draft. An empty number is left out if it is optional, and else 0.
 * @param {Bench} bench @param {any} record @param {string} key @param {string} label
 * @param {Record<string, any>} attributes With `min`, it is a number; with `placeholder` too, an optional one.
 */
export function input(bench, record, key, label, attributes) {
  const { min, max, placeholder } = attributes;
  const type = min === undefined ? "text" : "number";
  const field = h("input", { type, "aria-label": label, value: String(record[key] ?? ""), ...attributes });
  const write = () => {
    if (type === "text") record[key] = field.value;
    else if (!field.value && placeholder) delete record[key];
    else record[key] = Math.min(max, Math.max(min, Math.round(Number(field.value))));
  };
  field.addEventListener("input", () => bench.change(write, field));
  field.addEventListener("change", () => (field.value = String(record[key] ?? "")));
  return field;
}

/** @param {import("./desk.js").Desk} desk */
export function inspector(desk) {
  const { bench, owner, chosen } = desk;
  const { territories, picture } = owner.graph();
  const land = territories[chosen];
  const own = allBorders(owner.graph()).filter(({ ends }) => ends.includes(chosen));
  const set = (/** @type {number} */ other, /** @type {string} */ way) => {
    const kind = /** @type {BorderKind | null} */ (way === "in" ? "one_way" : way || null);
    desk.change((graph) => setBorder(graph, way === "in" ? [other, chosen] : [chosen, other], kind));
  };
  /** @type {[string, string][]} */
  const offered = [...owner.kinds, "in"].map((way) => [way, t(`way.${way}`)]);
  const rows = own.map(({ kind, ends }) => {
    const other = ends[0] === chosen ? ends[1] : ends[0];
    const { name } = territories[other];
    const way = kind === "one_way" && ends[1] === chosen ? "in" : kind;
    return h(
      "li",
      {},
      button(name || t("unnamed"), () => desk.choose(other), { class: "quiet name" }),
      dropdown(t("border.with", { name }), offered, way, (value) => set(other, value)),
      button("×", () => set(other, ""), { class: "quiet", "aria-label": t("border.remove", { name }) }),
    );
  });
  const joined = new Set([chosen, ...own.flatMap(({ ends }) => ends)]);
  /** @type {[string, string][]} */
  const others = territories.flatMap(({ name }, id) => (joined.has(id) ? [] : [[String(id), name]]));
  others.sort((one, other) => one[1].localeCompare(other[1]));
  const value = { min: 1, max: 1000, placeholder: t("value.none") };
  return h(
    "section",
    {},
    labelled(t("name"), input(bench, land, "name", t("territory.name"), { maxlength: 100 })),
    labelled(t("value"), input(bench, land, "value", t("value"), value), t("value.tip")),
    owner.fields?.(land),
    h("h2", {}, t("borders")),
    h("ul", { class: "entries" }, rows),
    menu(t("border.add"), others, (id) => set(Number(id), "borders")),
    h(
      "div",
      { class: "row" },
      button(t("territory.new"), () => desk.add(desk.freePlace())),
      button(t("territory.remove"), () => desk.remove(chosen)),
      picture &&
        land.outline &&
        button(t("territory.no-outline"), () => desk.change(() => delete land.outline)),
    ),
  );
}
