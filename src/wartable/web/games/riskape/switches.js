// The set-up page: a preset fills in other options before the host's eyes, and variants are ticked.

import { optionEditor } from "../../home/options.js";
import { fill, h } from "../../lib/dom.js";

/** @typedef {(context: OptionContext) => Element} Editor */

/** @type {Record<string, any>} The values of the preset that is chosen. */
let preset = {};
/** @type {Map<string, () => void>} For each option that a preset fills in, what takes the preset's value. */
const followers = new Map();

/** @type {Record<string, Editor>} */
export const editors = {
  preset: presetEditor,
  variants: following("variants", variantsEditor),
  endgame: following("endgame", optionEditor),
  endgame_rounds: following("endgame_rounds", optionEditor),
  battle_rounds: following("battle_rounds", optionEditor),
};

/** @param {OptionContext} context */
function presetEditor(context) {
  const { fills } = /** @type {any} */ (context.schema);
  preset = fills[context.value];
  return optionEditor({
    ...context,
    set(name) {
      preset = fills[name];
      context.set(name);
      for (const follow of followers.values()) follow();
    },
  });
}

/** @param {string} name @param {Editor} editor @returns {Editor} */
function following(name, editor) {
  return (context) => {
    const holder = h("div");
    const draw = (/** @type {any} */ value) =>
      fill(holder, editor({ ...context, value, schema: { ...context.schema, default: preset[name] } }));
    followers.set(name, () => {
      context.set(preset[name]);
      draw(preset[name]);
    });
    draw(context.value ?? preset[name]);
    return holder;
  };
}

/** A box to tick for each variant. @param {OptionContext} context */
function variantsEditor({ schema, value, set }) {
  /** @type {Record<string, {title: string, meaning: string}>} */
  const switches = schema.switches ?? {};
  const boxes = Object.keys(switches).map((name) =>
    h("input", { type: "checkbox", name, checked: value.split(",").includes(name) }),
  );
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.name);
  return h(
    "div",
    { class: "rs-switches", onchange: () => set(ticked().join(",")) },
    boxes.map((box) =>
      h("label", {}, box, h("b", {}, switches[box.name].title), h("small", {}, switches[box.name].meaning)),
    ),
  );
}
