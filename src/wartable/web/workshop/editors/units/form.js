// Controls that each edit one field of a record, within the bounds that the game gives as JSON Schema.

import { button, capitalised, dropdown, h } from "../../../lib/dom.js";
import { listOf } from "../../drafts.js";
import { t } from "./words.js";

/** @typedef {Roster.Fields} Fields @typedef {[string, string][]} Choices */

/** @param {(string | number)[]} values @returns {Choices} */
export const titled = (values) =>
  values.map((value) => [String(value), capitalised(String(value).replace(/[_-]/g, " "))]);

/** @param {string} label @param {Child} control */
export const labelled = (label, control) => h("label", { class: "field" }, h("small", {}, label), control);

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** @param {string} name @param {string[]} taken */
export function freeName(name, taken, joint = " ") {
  const known = new Set(taken.map((other) => String(other).toLowerCase()));
  let free = name;
  for (let number = 2; known.has(free.toLowerCase()); number++)
    free = `${name.slice(0, 55)}${joint}${number}`;
  return free;
}

export class Form {
  /** @param {Bench} bench @param {() => void} rebuild */
  constructor(bench, rebuild) {
    this.bench = bench;
    this.rebuild = rebuild;
  }

  /** A change after which the form has other controls. @param {() => unknown} edit */
  reshape(edit) {
    this.bench.change(edit);
    this.rebuild();
  }

  /** `undefined` takes the field out. @param {Fields} record @param {string} field @param {unknown} value */
  set(record, field, value) {
    this.reshape(() => (value === undefined ? delete record[field] : (record[field] = value)));
  }

  /**
   * @param {string} label @param {Fields} record @param {string} field @param {Fields} schema
   * @param {{lines?: boolean, placeholder?: string, typed?: (before: any) => void}} more `typed` is part of the change.
   */
  text(label, record, field, schema, { lines, placeholder, typed } = {}) {
    const attributes = { "aria-label": label, maxlength: schema.maxLength, placeholder };
    const input = lines ? h("textarea", { rows: 2, ...attributes }) : h("input", attributes);
    input.value = record[field] ?? "";
    input.oninput = () =>
      this.bench.change(() => {
        const before = record[field];
        record[field] = input.value.trim();
        typed?.(before);
      }, input);
    return input;
  }

  /** The same under its label. @param {Parameters<Form["text"]>} given */
  textField(...given) {
    return labelled(given[0], this.text(...given));
  }

  /** @param {string} label @param {Fields} record @param {string} field @param {Fields} schema */
  number(label, record, field, { minimum: min, maximum: max, default: usual }) {
    const input = h("input", {
      type: "number",
      "aria-label": label,
      min,
      max,
      tip: t("bounds", { min, max }),
    });
    const show = () => (input.value = record[field] ?? usual ?? "");
    input.oninput = () => {
      if (input.value) this.bench.change(() => (record[field] = input.valueAsNumber), input);
    };
    input.onblur = show;
    show();
    return input;
  }

  /** A number with buttons, for a finger. @param {string} label @param {Fields} record @param {string} field @param {Fields} schema */
  stepper(label, record, field, schema) {
    const input = this.number(label, record, field, schema);
    const step = (/** @type {string} */ sign, /** @type {number} */ by) =>
      button(
        sign,
        () => {
          input.stepUp(by);
          input.dispatchEvent(new Event("input"));
        },
        { tabindex: -1, "aria-label": t(by > 0 ? "more" : "less", { name: label }) },
      );
    return h("div", { class: "field stepper" }, h("small", {}, label), step("−", -1), input, step("+", 1));
  }

  /**
   * A draft's value is shown even if it is none of the choices.
   * @param {string} label @param {unknown} current @param {Choices} choices @param {(value: string) => void} set
   */
  choice(label, current, choices, set) {
    const now = String(current ?? "");
    return dropdown(
      label,
      choices.some(([value]) => value === now) ? choices : [[now, now], ...choices],
      now,
      set,
    );
  }

  /** The same under its label. @param {Parameters<Form["choice"]>} given */
  choiceField(...given) {
    return labelled(given[0], this.choice(...given));
  }

  /** @param {string} label @param {Fields} record @param {string} field @param {Choices} choices @param {unknown} value */
  toggles(label, record, field, choices, value = record[field]) {
    const chosen = listOf(value);
    const strange = titled(chosen.filter((item) => !choices.some(([value]) => value === item)));
    const buttons = [...choices, ...strange].map(([value, title]) => {
      const on = chosen.includes(value);
      const flipped = on ? chosen.filter((item) => item !== value) : [...chosen, value];
      return button(title, () => this.set(record, field, flipped), { "aria-pressed": String(on) });
    });
    return h("span", { class: "toggles", role: "group", "aria-label": label }, buttons);
  }

  /** @param {string} label @param {() => unknown} edit */
  remover(label, edit) {
    return button("×", () => this.reshape(edit), {
      class: "quiet remover",
      "aria-label": label,
      tip: label,
    });
  }
}
