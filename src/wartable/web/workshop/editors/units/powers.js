// The form for a power of Blood & Banners. It shows the fields that are set, and offers the others.

import { h } from "../../../lib/dom.js";
import { labelled, listOf, menu, titled } from "./form.js";

/** @typedef {Roster.Fields} Fields @typedef {import("./form.js").Choices} Choices */

/** By field, or by record and field. @type {Record<string, string>} */
const LABELS = {
  if: "only if",
  target: "aimed at",
  uses: "uses a game",
  roll: "needs a sword, with dice",
  range: "own Range",
  power: "own Power",
  "Power.element": "own element",
  sight: "needs sight",
  pierce: "Defense dice ignored",
  times: "attacks in a row",
  also: "also strikes",
  self: "this unit",
  other: "the other unit",
  element: "the attack's element is",
  hit: "the attack wounded",
  within: "within hexes",
  beyond: "beyond hexes",
  height: "stands",
  biome: "of the biome",
  not: "is not",
  moved: "has moved hexes",
  seen: "must be in sight",
  around: "counted from",
  per: "for each",
  most: "at most times",
};

/** The choices of a field, in the order in which they are offered. @type {Record<string, Record<string, string>>} */
const VALUES = {
  when: {
    always: "Always",
    ability: "As an Ability",
    special: "As a special attack",
    attacks: "After it attacks",
    attacked: "After it is attacked",
    defeats: "After it defeats a unit",
    defeated: "As it is defeated",
    "another-defeated": "When another unit is defeated",
    moves: "After it moves",
    "turn-start": "As its owner's turn starts",
    "turn-end": "As its owner's turn ends",
  },
  do: {
    bonus: "Bonus",
    wound: "Wound",
    dice: "Attack dice, with no defence",
    endure: "Take at most so many wounds",
    ignore: "Ignore",
    dash: "Dash: move further",
    swap: "Swap places",
    reshape: "Reshape a hex",
    teleport: "Teleport to a hex",
    summon: "Summon to a hex",
    revive: "Revive, with HP",
  },
  who: {
    all: "Every unit",
    one: "One unit, picked",
    self: "This unit",
    other: "The other unit",
    hex: "An empty hex, picked",
  },
  side: { enemy: "Enemy", friend: "Friend", ours: "Friend or itself" },
  around: { self: "This unit", other: "The other unit" },
  stat: { power: "Power" },
};
/** Shown even while they have their usual values. */
const ALWAYS_SHOWN = ["who", "amount", "what"];
/** These speak for themselves. */
const UNLABELLED = [...ALWAYS_SHOWN, "side", "stat", "unit"];

/** @param {string} field @param {string[]} values @returns {Choices} */
function choicesOf(field, values) {
  const worded = Object.entries(VALUES[field] ?? {}).filter(([value]) => values.includes(value));
  return [...worded, ...titled(values.filter((value) => !VALUES[field]?.[value]))];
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
      { class: "power", role: "group", "aria-label": "Power" },
      h(
        "div",
        { class: "fields" },
        labelled("Name", form.text("Power's name", power, "name", schema.name)),
        labelled(
          "Works",
          form.choice("Works", power.when, triggers, (when) => form.set(power, "when", when)),
        ),
      ),
      form.remover("this power", remove),
      form.text("Power's text", power, "text", schema.text, {
        lines: true,
        placeholder: "What the card says",
      }),
      h(
        "div",
        { class: "clauses" },
        this.clauses(
          this.records.Power,
          power,
          ["name", "text", "when", "effects", ...idle],
          "Add a detail…",
        ),
      ),
      effects.map((effect, place) =>
        h(
          "div",
          { class: "clauses effect", role: "group", "aria-label": "Effect" },
          h("b", {}, choicesOf("do", [effect.do])[0][1]),
          Object.hasOwn(this.effects, effect.do) &&
            this.clauses(this.schemaOf(this.effects[effect.do]), effect, ["do"], "More…"),
          form.remover("this effect", () => effects.splice(place, 1)),
        ),
      ),
      effects.length < schema.effects.maxItems &&
        menu("Add an effect…", choicesOf("do", Object.keys(this.effects)), add),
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
    const label = (/** @type {string} */ field) =>
      LABELS[`${schema.title}.${field}`] ?? LABELS[field] ?? field;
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
          !UNLABELLED.includes(field) && h("small", {}, label(field)),
          fields.includes(field) && this.control(label(field), record, field, schema.properties[field]),
          !isFixed(field) && form.remover(`“${label(field)}”`, () => delete record[field]),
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
      return form.choice(label, value ? "yes" : "no", titled(["yes", "no"]), (word) => set(word === "yes"));
    if (schema.type === "array")
      return form.toggles(label, record, field, this.choices(field, schema.items), value);
    if (schema.type !== "object") return form.choice(label, value, this.choices(field, schema), set);
    const isRecord = typeof value === "object";
    const counts = (/** @type {string} */ what) =>
      set(what === "unit" ? this.firstValue(field, declared) : what);
    return [
      field === "per" && form.choice(label, isRecord ? "unit" : value, titled(["unit", "wound"]), counts),
      isRecord && this.clauses(schema, value, [], "+"),
    ];
  }
}
