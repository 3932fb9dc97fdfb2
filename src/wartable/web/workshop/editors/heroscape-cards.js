// The editor of Heroscape army cards.

import { GENERAL_COLOURS } from "../../games/heroscape/art.js";
import { cardFace } from "../../games/heroscape/cards.js";
import { button, fill, h, useStyle } from "../../lib/dom.js";
import { listOf } from "../drafts.js";
import { menu, oneTabStop } from "../keyboard.js";
import { labelled, section, titled } from "./units/form.js";
import { RosterEditor } from "./units/roster.js";
import { t } from "./units/words.js";

await useStyle(new URL("../../games/heroscape/heroscape.css", import.meta.url));

/** @typedef {Roster.Fields} Fields @typedef {import("./units/form.js").Form} Form */

const NUMBERS = ["points", "life", "move", "range", "attack", "defense", "height"];

/** @param {(string | number)[]} values @returns {import("./units/form.js").Choices} */
const choices = (values) => values.map((value) => [String(value), t(`choice.${value}`)]);

/** @param {Bench} bench */
export async function mount(bench) {
  const [vocabulary, starter] = await Promise.all([bench.tool("vocabulary", {}), bench.tool("starter", {})]);
  return new RosterEditor(bench, new Cards(bench, vocabulary, starter.cards[0]));
}

/** @implements {Roster.Game} */
class Cards {
  id = "heroscape";
  noun = "card";
  cost = "points";

  /** @param {Bench} bench @param {Fields} vocabulary @param {Fields} blank */
  constructor(bench, vocabulary, blank) {
    this.bench = bench;
    this.vocabulary = vocabulary;
    /** @type {Record<string, Fields>} */
    this.schema = vocabulary.records.Card.properties;
    this.costs = this.schema.points;
    /** @type {Fields[]} A copy of an optional card is in every game. */
    this.builtIn = vocabulary.cards.map((/** @type {Fields} */ card) => ({ ...card, set: undefined }));
    this.blank = blank;
    this.defaults = Object.fromEntries(Object.entries(this.schema).map(([field, it]) => [field, it.default]));
    this.word = (/** @type {string} */ key) => String(vocabulary.words[key] ?? key);
  }

  units() {
    return listOf(this.bench.data.cards);
  }

  /** @param {number} place */
  key(place) {
    return this.units()[place].name;
  }

  /** @param {Fields} card */
  add(card) {
    this.bench.data.cards = [...this.units(), card];
  }

  /** @param {number} place */
  remove(place) {
    this.units().splice(place, 1);
  }

  /** @param {Fields} card */
  colour(card) {
    return GENERAL_COLOURS[card.general];
  }

  /** @param {Fields} card */
  card(card) {
    const whole = /** @type {HsCard} */ ({ ...this.defaults, ...card });
    return cardFace(whole, { word: this.word, content: { cards: [] } });
  }

  /** Bonds follow a hero's name, unless another card has it too. @param {Fields} card @param {string} before */
  renamed(card, before) {
    if ([...this.units(), ...this.builtIn].some((other) => other?.name === before)) return;
    for (const other of this.units().filter((it) => listOf(it?.bonds).includes(before)))
      other.bonds = listOf(other.bonds).map((name) => (name === before ? card.name : name));
  }

  /** @param {Fields} card @param {Form} form */
  form(card, form) {
    const { schema, vocabulary } = this;
    /** @param {string} field @param {(string | number)[]} values */
    const choice = (field, values = schema[field].enum, worded = choices) => {
      const label = t(`field.${field}`);
      const pick = (/** @type {string} */ picked) =>
        form.reshape(() => {
          card[field] = values.find((value) => String(value) === picked);
          if (card.kind === "hero") delete card.figures;
        });
      return form.choiceField(label, card[field] ?? schema[field].default, worded(values), pick);
    };
    const numbers = card.kind === "squad" || card.figures > 1 ? [...NUMBERS, "figures"] : NUMBERS;
    const typed = (/** @type {string} */ before) => this.renamed(card, before);
    return [
      section(
        t("card"),
        h(
          "div",
          { class: "fields" },
          form.textField(t("name"), card, "name", schema.name, { typed }),
          choice("general", vocabulary.generals, titled),
          form.textField(t("field.species"), card, "species", schema.species),
          choice("kind"),
          choice("rarity"),
          choice("size", schema.size.enum.toReversed()),
          choice("hexes", schema.hexes.enum, titled),
        ),
      ),
      section(
        t("numbers"),
        h(
          "div",
          { class: "steppers" },
          numbers.map((field) => form.stepper(t(`field.${field}`), card, field, schema[field])),
        ),
      ),
      section(
        t("powers"),
        listOf(card.powers).map((power) => this.power(card, power, form)),
        this.shelf(card, form),
      ),
      section(
        t("traits"),
        h("small", {}, t("traits.advice")),
        form.toggles(t("traits"), card, "traits", choices(vocabulary.traits)),
      ),
    ];
  }

  /** @param {Fields} card @param {string} power @param {Form} form */
  power(card, power, form) {
    const title = this.word(`power.${power}`);
    const remove = () => {
      card.powers = listOf(card.powers).filter((other) => other !== power);
      if (power === "bonding") ["bonds", "unbonded_move"].forEach((field) => delete card[field]);
    };
    return h(
      "div",
      { class: "power", role: "group", "aria-label": title },
      h("p", {}, h("b", {}, title), " ", this.word(`power-text.${power}`)),
      form.remover(t("remove.named", { name: title }), remove),
      power === "spider_sense" &&
        labelled(t("sense"), form.number(t("sense"), card, "sense", this.schema.sense)),
      power === "bonding" && this.bonds(card, form),
    );
  }

  /** @param {Fields} card @param {Form} form */
  bonds(card, form) {
    const bonds = listOf(card.bonds);
    const heroes = [...this.units(), ...this.builtIn].filter(
      (other) => other?.kind === "hero" && other !== card,
    );
    const names = [...new Set(heroes.map(({ name }) => String(name)))].filter(
      (name) => !bonds.includes(name),
    );
    const label = t("bond.alone");
    return h(
      "div",
      { class: "clauses" },
      bonds.map((name, place) =>
        h(
          "span",
          { class: "clause" },
          String(name),
          form.remover(t("remove.named", { name }), () => bonds.splice(place, 1)),
        ),
      ),
      menu(
        t("bond"),
        names.map((name) => [name, name]),
        (name) => form.set(card, "bonds", [...bonds, name]),
      ),
      h(
        "span",
        { class: "clause" },
        h("small", {}, label),
        form.number(label, card, "unbonded_move", this.schema.unbonded_move),
      ),
    );
  }

  /** The powers that it lacks, to search and to pick from. @param {Fields} card @param {Form} form */
  shelf(card, form) {
    const held = listOf(card.powers);
    const search = h("input", {
      type: "search",
      placeholder: t("power.find"),
      "aria-label": t("power.find"),
    });
    const found = h("div", { class: "power-shelf" });
    const settle = oneTabStop(found, "button");
    const draw = () => {
      const offered = listOf(this.vocabulary.powers).filter((power) => !held.includes(power));
      const buttons = offered.map((power) =>
        button(
          [h("b", {}, this.word(`power.${power}`)), " ", h("small", {}, this.word(`power-text.${power}`))],
          () => form.set(card, "powers", [...held, power]),
        ),
      );
      const wanted = search.value.trim().toLowerCase();
      fill(
        found,
        buttons.filter((it) => it.textContent?.toLowerCase().includes(wanted)),
      );
      settle();
    };
    search.oninput = draw;
    draw();
    return [search, found];
  }
}
