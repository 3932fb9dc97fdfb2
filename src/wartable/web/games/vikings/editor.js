// The switches for the Viking Age modules, on the set-up page.

import { h } from "../../lib/dom.js";
import { token } from "./pieces.js";
import { t } from "./words.js";

/** @type {Record<string, string>} */
const PICTURES = {
  churches: "church",
  kingdoms: "city",
  kings: "crown",
  runes: "rune",
  relics: "relic",
  legends: "legend",
  epic_battles: "hit",
  ships: "ship",
};

/** @param {OptionContext} context */
export function modulesEditor({ schema, value, set }) {
  /** @type {[string, {title: string, meaning: string}][]} */
  const switches = Object.entries(/** @type {any} */ (schema).switches);
  const boxes = switches.map(([name]) =>
    h("input", {
      type: "checkbox",
      value: name,
      checked: value === "all" || value.split(",").includes(name),
    }),
  );
  const every = h("input", { type: "checkbox", checked: boxes.every((box) => box.checked) });
  const onchange = (/** @type {Event} */ event) => {
    if (event.target === every) boxes.forEach((box) => (box.checked = every.checked));
    const names = boxes.filter((box) => box.checked).map((box) => box.value);
    every.checked = names.length === boxes.length;
    set(every.checked ? "all" : names.join(",") || "none");
  };
  return h(
    "div",
    { class: "vk-switches", role: "group", "aria-label": schema.title, onchange },
    h("label", {}, every, h("b", {}, t("modules.all"))),
    switches.map(([name, { title, meaning }], at) =>
      h(
        "label",
        {},
        boxes[at],
        h("span", {}, h("b", {}, title), h("small", {}, meaning)),
        token(PICTURES[name] ?? "command"),
      ),
    ),
  );
}
