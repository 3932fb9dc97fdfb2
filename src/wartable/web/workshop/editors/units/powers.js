// The form for a power of Blood & Banners. It shows the fields that are set, and offers the others.

import { h } from "../../../lib/dom.js";
import { listOf } from "../../drafts.js";
import { menu } from "../../keyboard.js";
import { labelled } from "./form.js";
import { t } from "./words.js";

/** @typedef {Roster.Fields} Fields @typedef {import("./form.js").Choices} Choices */

/** The fields that have a tip. */
const EXPLAINED = ["if", "target", "roll", "also", "other", "around", "per", "height", "moved"];
/** Fields whose values have the words of another's. @type {Record<string, string>} */
const LIKE = { around: "who", into: "on", not: "is" };
/** These are offered first, and so are what a new clause starts with. */
const USUAL = ["always", "ability", "special", "bonus", "wound", "all", "one", "enemy", "power"];
/** Shown even while they have their usual values. */
const ALWAYS_SHOWN = ["who", "amount", "what"];
/** These speak for themselves. */
const UNLABELLED = [...ALWAYS_SHOWN, "side", "stat", "unit"];
const YES_OR_NO = Object.entries({ true: t("yes"), false: t("no") });

/** @param {string} field @param {string[]} values @returns {Choices} */
function choicesOf(field, values) {
  const sorted = new Set([...USUAL.filter((value) => values.includes(value)), ...values]);
  return [...sorted].map((value) => [value, t(`value.${LIKE[field] ?? field}.${value}`)]);
}

export class PowerForm {
  /**
   * @param {import("./form.js").Form} form @param {Fields} vocabulary
   * @param {Record<string, Choices>} names The biomes, elements and units that a field can name.
   */
  constructor(form, vocabulary, names) {
    this.form = form;
    /** @type {Fields} */
    this.records = vocabulary.records;
    /** @type {string[]} */
    this.onlySpecial = vocabulary.only_special;
    this.names = names;
    /** @type {Record<string, string>} */
    this.effects = this.records.Power.properties.effects.items.discriminator.mapping;
  }

  /** @param {Fields} power @param {() => unknown} remove */
  draw(power, remove) {
    const { form } = this;
    const schema = this.records.Power.properties;
    const effects = listOf(power.effects);
    const idle = power.when === "special" ? [] : this.onlySpecial.filter((field) => !(field in power));
    const triggers = choicesOf("when", schema.when.enum);
    const add = (/** @type {string} */ kind) =>
      form.set(power, "effects", [...effects, this.begun(this.schemaOf(this.effects[kind]), { do: kind })]);
    return h(
      "div",
      { class: "power", role: "group", "aria-label": t("power") },
      h(
        "div",
        { class: "fields" },
        labelled(t("name"), form.text(t("power.name"), power, "name", schema.name)),
        form.choiceField(t("power.when"), power.when, triggers, (when) => form.set(power, "when", when)),
      ),
      form.remover(t("power.remove"), remove),
      form.text(t("power.text"), power, "text", schema.text, {
        lines: true,
        placeholder: t("power.text.example"),
      }),
      h(
        "div",
        { class: "clauses" },
        this.clauses(
          this.records.Power,
          power,
          ["name", "text", "when", "effects", ...idle],
          t("power.detail"),
        ),
      ),
      effects.map((effect, place) =>
        h(
          "div",
          { class: "clauses effect", role: "group", "aria-label": t("effect") },
          Object.hasOwn(this.effects, effect.do)
            ? [
                h("b", {}, t(`value.do.${effect.do}`)),
                this.clauses(this.schemaOf(this.effects[effect.do]), effect, ["do"], t("effect.more")),
              ]
            : String(effect.do),
          form.remover(t("effect.remove"), () => effects.splice(place, 1)),
        ),
      ),
      effects.length < schema.effects.maxItems &&
        menu(t("effect.add"), choicesOf("do", Object.keys(this.effects)), add),
    );
  }

  /** @param {string} reference */
  schemaOf(reference) {
    return this.records[reference.slice(reference.lastIndexOf("/") + 1)];
  }

  /** What a field can be, apart from nothing: a record, if it can be one. @param {Fields} schema @returns {Fields} */
  plain(schema) {
    const forms = listOf(schema.anyOf).filter(({ type }) => type !== "null");
    const found = forms.find((form) => form.$ref) ?? forms[0] ?? schema;
    return found.$ref ? this.schemaOf(found.$ref) : found;
  }

  /** A record with its required fields. @param {Fields} schema @param {Fields} given */
  begun(schema, given = {}) {
    const required = listOf(schema.required).filter((field) => !(field in given));
    const fields = required.map((field) => [field, this.firstValue(field, schema.properties[field])]);
    return { ...given, ...Object.fromEntries(fields) };
  }

  /** @param {string} field @param {Fields} declared @returns {unknown} */
  firstValue(field, declared) {
    const schema = this.plain(declared);
    if (schema.type === "object")
      return field === "if" || !schema.properties.who ? {} : { side: "enemy", within: 1 };
    if (schema.type === "integer") return Math.max(1, (declared.default ?? 0) + 1);
    if (schema.type === "boolean") return !declared.default;
    const values = this.choices(field, schema.items ?? schema).map(([value]) => value);
    return schema.type === "array" ? [] : (values.find((value) => value !== declared.default) ?? "");
  }

  /** @param {string} field @param {Fields} schema */
  choices(field, schema) {
    return schema.enum ? choicesOf(field, schema.enum) : this.names[field];
  }

  /** @param {Fields} schema @param {Fields} record @param {string[]} others @param {string} more @returns {Child} */
  clauses(schema, record, others, more) {
    const { form } = this;
    const label = (/** @type {string} */ field) => {
      if (!Object.hasOwn(schema.properties, field)) return field;
      return t(schema.title === "Power" && field === "element" ? "label.own-element" : `label.${field}`);
    };
    const isFixed = (/** @type {string} */ field) =>
      ALWAYS_SHOWN.includes(field) || schema.required.includes(field);
    const fields = Object.keys(schema.properties).filter((field) => !others.includes(field));
    const set = Object.keys(record).filter((field) => !others.includes(field) && record[field] !== null);
    const shown = [...new Set([...fields.filter(isFixed), ...set])];
    const offered = fields.filter((field) => !shown.includes(field));
    return [
      shown.map((field) =>
        h(
          "span",
          { class: "clause" },
          !UNLABELLED.includes(field) &&
            h("small", { tip: EXPLAINED.includes(field) && t(`tip.${field}`) }, label(field)),
          fields.includes(field) && this.control(label(field), record, field, schema.properties[field]),
          !isFixed(field) &&
            form.remover(t("clause.remove", { name: label(field) }), () => delete record[field]),
        ),
      ),
      offered.length > 0 &&
        menu(
          more,
          offered.map((field) => [field, label(field)]),
          (field) => form.set(record, field, this.firstValue(field, schema.properties[field])),
        ),
    ];
  }

  /** @param {string} label @param {Fields} record @param {string} field @param {Fields} declared @returns {Child} */
  control(label, record, field, declared) {
    const { form } = this;
    const schema = this.plain(declared);
    const value = record[field] ?? declared.default;
    const set = (/** @type {unknown} */ given) => form.set(record, field, given);
    if (schema.type === "integer") return form.number(label, record, field, schema);
    if (schema.type === "boolean")
      return form.choice(label, Boolean(value), YES_OR_NO, (word) => set(word === "true"));
    if (schema.type === "array")
      return form.toggles(label, record, field, this.choices(field, schema.items), value);
    if (schema.type !== "object") return form.choice(label, value, this.choices(field, schema), set);
    const isRecord = typeof value === "object";
    const counts = (/** @type {string} */ what) =>
      set(what === "unit" ? this.firstValue(field, declared) : what);
    return [
      field === "per" &&
        form.choice(label, isRecord ? "unit" : value, choicesOf("per", ["unit", "wound"]), counts),
      isRecord && this.clauses(schema, value, [], t("clause.narrow")),
    ];
  }
}
