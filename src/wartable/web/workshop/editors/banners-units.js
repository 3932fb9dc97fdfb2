// The editor of Blood & Banners units.

import { translated, unitCard } from "../../games/banners/cards.js";
import { askedFor } from "../../lib/dialog.js";
import { button, capitalised, h, useStyle } from "../../lib/dom.js";
import { listOf, recordOf } from "../drafts.js";
import { menu } from "../keyboard.js";
import { freeName, labelled, section } from "./units/form.js";
import { PowerForm } from "./units/powers.js";
import { RosterEditor } from "./units/roster.js";
import { t } from "./units/words.js";

await useStyle(new URL("../../games/banners/banners.css", import.meta.url));

/** @typedef {Roster.Fields} Fields @typedef {import("./units/form.js").Form} Form @typedef {import("./units/form.js").Choices} Choices */

const NUMBERS = ["cost", "move", "range", "power", "defense", "hp"];
/** A choice that can be no id. */
const NEW = " new";
const NEW_POWER = { text: "", when: "always", effects: [] };

/** @param {unknown} name */
function idFor(name) {
  const plain = String(name).normalize().toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? ["unit"]).join("-").slice(0, 60);
}

/** @param {Bench} bench */
export async function mount(bench) {
  const [vocabulary, starter] = await Promise.all([bench.tool("vocabulary", {}), bench.tool("starter", {})]);
  return new RosterEditor(bench, new Units(bench, vocabulary, Object.values(starter.units)[0]));
}

/** @implements {Roster.Game} */
class Units {
  id = "banners";
  noun = "unit";
  cost = "cost";

  /** @param {Bench} bench @param {Fields} vocabulary @param {Fields} blank */
  constructor(bench, vocabulary, blank) {
    this.bench = bench;
    this.vocabulary = vocabulary;
    this.schema = vocabulary.records.Card.properties;
    this.costs = this.schema.cost;
    this.blank = blank;
    this.reader = /** @type {Table} */ ({ word: (key) => vocabulary.words[key] ?? key });
    const said = (/** @type {string} */ text) => text && translated(this.reader, text);
    /** @type {Fields[]} A copy starts with its texts in the page's language. */
    this.builtIn = Object.values(vocabulary.units).map((unit) => ({
      ...unit,
      role: said(unit.role),
      powers: listOf(unit.powers).map((power) => ({ ...power, text: said(power.text) })),
    }));
  }

  /** @param {"units" | "biomes"} table @returns {Choices} */
  named(table) {
    const entries = Object.entries(this.all(table));
    return entries.map(([id, entry]) => [id, translated(this.reader, String(entry?.name ?? id))]);
  }

  /** The pack's own entries. @param {"units" | "biomes"} table */
  own(table) {
    return recordOf(this.bench.data[table]);
  }

  /** With the game's. @param {"units" | "biomes"} table @returns {Fields} */
  all(table) {
    return { ...(this.bench.data.replace ? {} : this.vocabulary[table]), ...this.own(table) };
  }

  /** @returns {Choices} */
  elements() {
    const { replace, elements } = this.bench.data;
    const all = new Set([...(replace ? [] : this.vocabulary.elements), ...listOf(elements)].map(String));
    return [...all].map((element) => [element, capitalised(translated(this.reader, element))]);
  }

  units() {
    return Object.values(this.own("units"));
  }

  /** @param {number} place */
  key(place) {
    return Object.keys(this.own("units"))[place];
  }

  /** A key of digits alone would jump to the front of its table. @param {string} name @param {string} [own] */
  freeId(name, own) {
    const taken = Object.keys(this.all("units")).filter((id) => id !== own);
    return freeName(idFor(name).replace(/^\d+$/, "unit-$&"), taken, "-");
  }

  /** @param {Fields} unit */
  add(unit) {
    this.bench.data.units = { ...this.own("units"), [this.freeId(unit.name)]: unit };
  }

  /** @param {number} place */
  remove(place) {
    delete this.own("units")[this.key(place)];
  }

  /** The id follows the name, unless it replaces a built-in unit or something refers to it. @param {Fields} unit */
  renamed(unit) {
    const { data } = this.bench;
    const id = this.key(this.units().indexOf(unit));
    const referrers = JSON.stringify([
      this.units().map((it) => listOf(it?.powers).map((power) => power?.effects)),
      data.scenarios,
      data.crystals,
    ]);
    if (Object.hasOwn(this.vocabulary.units, id) || referrers.includes(JSON.stringify(id))) return;
    const entries = Object.entries(this.own("units"));
    data.units = Object.fromEntries(
      entries.map(([key, it]) => [key === id ? this.freeId(unit.name, id) : key, it]),
    );
  }

  /** @param {Fields} unit */
  colour(unit) {
    return this.all("biomes")[unit.biome]?.colour;
  }

  /** @param {Fields} unit */
  card(unit) {
    const biomes = { [unit.biome]: { name: unit.biome }, ...this.all("biomes") };
    return unitCard({ biomes, cards: { unit: /** @type {Banners.Card} */ (unit) } }, "unit", this.reader);
  }

  /** @param {Fields} unit @param {Form} form */
  form(unit, form) {
    const { schema } = this;
    const flies = h("input", { type: "checkbox", checked: Boolean(unit.flying) });
    flies.onchange = () => form.set(unit, "flying", flies.checked || undefined);
    /** @type {Choices} */
    const emblems = this.builtIn.map(({ emblem, name }) => [emblem, name]);
    if (unit.emblem && !emblems.some(([emblem]) => emblem === unit.emblem))
      emblems.unshift([unit.emblem, t("emblem.own")]);
    const setEmblem = (/** @type {string} */ emblem) => form.set(unit, "emblem", emblem || undefined);
    return [
      section(
        t("unit"),
        h(
          "div",
          { class: "fields" },
          form.textField(t("name"), unit, "name", schema.name, { typed: () => this.renamed(unit) }),
          form.textField(t("role"), unit, "role", schema.role, { placeholder: t("role.example") }),
          form.choiceField(t("emblem"), unit.emblem, [["", t("emblem.none")], ...emblems], setEmblem),
          this.biome(unit, form),
          this.element(t("element"), t("element.biome"), unit, form),
        ),
      ),
      section(
        t("numbers"),
        h(
          "div",
          { class: "steppers" },
          NUMBERS.map((field) => form.stepper(t(`field.${field}`), unit, field, schema[field])),
        ),
        h("label", { class: "check" }, flies, t("flies")),
      ),
      section(t("powers"), this.powers(unit, form)),
    ];
  }

  /** One of the pack's own has a colour and an element to choose. @param {Fields} unit @param {Form} form */
  biome(unit, form) {
    const pick = async (/** @type {string} */ id) => {
      if (id !== NEW) return form.set(unit, "biome", id);
      const name = (await askedFor(t("biome.ask"), t("its-name")))?.trim().slice(0, 60);
      if (!name) return form.rebuild();
      form.reshape(() => {
        unit.biome = name.toLowerCase();
        if (!Object.hasOwn(this.all("biomes"), unit.biome))
          this.bench.data.biomes = { ...this.own("biomes"), [unit.biome]: { name, colour: "#9a6bb5" } };
      });
    };
    const biomes = [...this.named("biomes"), /** @type {[string, string]} */ ([NEW, t("biome.new")])];
    const choice = form.choiceField(t("biome"), unit.biome, biomes, pick);
    if (!Object.hasOwn(this.own("biomes"), unit.biome)) return choice;
    const biome = this.own("biomes")[unit.biome];
    const colour = h("input", { type: "color", value: biome.colour ?? "#888888" });
    colour.oninput = () => this.bench.change(() => (biome.colour = colour.value), colour);
    return [
      choice,
      labelled(t("biome.colour"), colour),
      this.element(t("biome.element"), t("element.none"), biome, form),
    ];
  }

  /** @param {string} label @param {string} none @param {Fields} record @param {Form} form */
  element(label, none, record, form) {
    const pick = async (/** @type {string} */ id) => {
      if (id !== NEW) return form.set(record, "element", id || undefined);
      const name = (await askedFor(t("element.ask"), t("its-name")))?.trim().slice(0, 60).toLowerCase();
      if (!name) return form.rebuild();
      form.reshape(() => {
        record.element = name;
        this.bench.data.elements = [...new Set([...listOf(this.bench.data.elements), name])];
      });
    };
    return form.choiceField(
      label,
      record.element,
      [["", none], ...this.elements(), [NEW, t("element.new")]],
      pick,
    );
  }

  /** @param {Fields} unit @param {Form} form */
  powers(unit, form) {
    const names = { biome: this.named("biomes"), element: this.elements(), unit: this.named("units") };
    const powers = listOf(unit.powers);
    const parts = new PowerForm(form, this.vocabulary, names);
    const ready = this.builtIn
      .flatMap((other) => listOf(other.powers))
      .sort((a, b) => a.name.localeCompare(b.name));
    const add = (/** @type {Fields} */ power) => {
      const name = freeName(
        power.name,
        powers.map((other) => other.name),
      );
      form.set(unit, "powers", [...powers, { ...structuredClone(power), name }]);
    };
    return [
      powers.map((power, place) => parts.draw(power, () => powers.splice(place, 1))),
      powers.length < this.schema.powers.maxItems &&
        h(
          "div",
          { class: "row" },
          button(t("power.new"), () => add({ name: t("power.new"), ...NEW_POWER })),
          menu(
            t("power.copy"),
            ready.map(({ name, text }, place) => [String(place), `${name}: ${text}`]),
            (place) => add(ready[Number(place)]),
          ),
        ),
    ];
  }
}
