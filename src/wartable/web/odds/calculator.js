// The calculator: a form built from the server's rule sets, and its answer.

import { optionEditor } from "../home/options.js";
import { api } from "../lib/api.js";
import { capitalised, dropdown, fill, h } from "../lib/dom.js";
import { report } from "./report.js";
import { t } from "./words.js";

/**
 * Numbers may be text, as they were typed.
 * @typedef {{rules: string, attackers?: any, defenders?: any, then?: any, options: Record<string, any>}} Draft
 */

const TYPING_PAUSE = 150;
const CHAIN = { title: t("form.then"), meaning: t("form.then.meaning") };

/** @param {any} typed @param {{title: string, minimum?: number, maximum?: number}} schema */
function whole(typed, { title, minimum: least = 0, maximum: most = Infinity }) {
  if (!/^\d{1,9}$/.test(String(typed).trim())) throw new Error(t("form.not-whole", { title, typed }));
  const number = Number(typed);
  if (number < least || number > most) throw new Error(t("form.out-of-range", { title, least, most }));
  return number;
}

/** @param {{title: string, meaning: string}} schema @param {Element} editor */
function field({ title, meaning }, editor) {
  return h("div", { class: "option" }, h("b", {}, title), editor, meaning && h("small", {}, meaning));
}

export class Calculator {
  /** @param {any[]} ruleSets @param {Draft} draft @param {(draft: Draft) => void} [changed] */
  constructor(ruleSets, draft, changed) {
    this.ruleSets = ruleSets;
    this.draft = draft;
    this.changed = changed;
    this.rules = ruleSets.find(({ name }) => name === draft.rules) ?? ruleSets[0];
    this.fields = h("div", { class: "odds-fields" });
    this.answer = h("div", { class: "odds-answer" }, h("p", { class: "muted" }, t("form.working")));
    this.busy = false;
    this.stale = false;
    this.timer = 0;
    this.showFields();
    this.ask();
  }

  /** The list of rule sets. Armies stay from one to another of their kind, and so do options. */
  chooser() {
    const meaning = h("small", {}, this.rules.meaning);
    /** @type {[string, string][]} */
    const names = this.ruleSets.map(({ name, title }) => [name, title]);
    const list = dropdown(t("form.rules"), names, this.rules.name, (rules) => {
      const before = this.rules;
      this.rules = this.ruleSets.find(({ name }) => name === rules);
      const alike = before.attackers.maximum === this.rules.attackers.maximum && before.territories > 1;
      const options = Object.entries(this.draft.options).filter(([name]) => name in this.rules.options);
      this.draft = alike
        ? { ...this.draft, rules, options: Object.fromEntries(options) }
        : { rules, options: {} };
      fill(meaning, this.rules.meaning);
      this.showFields();
      this.ask();
    });
    return h("div", { class: "option" }, h("b", {}, t("form.rules")), list, meaning);
  }

  showFields() {
    const { rules, draft } = this;
    /** @param {any} schema @param {Record<string, any>} values @param {string} name */
    const edited = (schema, values, name) => {
      const set = (/** @type {any} */ value) => {
        values[name] = value;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.ask(), TYPING_PAUSE);
      };
      const context = /** @type {any} */ ({ schema, value: values[name] ?? schema.default, set });
      return field(schema, optionEditor(context));
    };
    const options = Object.entries(rules.options).map(([name, schema]) =>
      edited(schema, draft.options, name),
    );
    // On a phone they would push the answer off the screen.
    const open = matchMedia("(min-width: 50rem)").matches || Object.keys(draft.options).length > 0;
    fill(
      this.fields,
      edited(rules.attackers, draft, "attackers"),
      edited(rules.defenders, draft, "defenders"),
      rules.territories > 1 && edited(CHAIN, draft, "then"),
      h(
        "details",
        { open },
        h("summary", {}, t("form.options")),
        h("div", { class: "odds-fields" }, options),
      ),
    );
  }

  question() {
    const { rules, draft } = this;
    const further = String(draft.then ?? "").match(/[^\s,]+/g) ?? [];
    const options = Object.entries(draft.options).map(([name, value]) => {
      const schema = rules.options[name];
      return [name, schema.type === "integer" && value !== null ? whole(value, schema) : value];
    });
    return {
      rules: rules.name,
      attackers: whole(draft.attackers ?? rules.attackers.default, rules.attackers),
      defenders: whole(draft.defenders ?? rules.defenders.default, rules.defenders),
      then: rules.territories > 1 ? further.map((typed) => whole(typed, CHAIN)) : [],
      options: Object.fromEntries(options),
    };
  }

  /** One question at a time: what is typed meanwhile is asked next. */
  async ask() {
    this.changed?.(this.draft);
    this.stale = this.busy;
    if (this.busy) return;
    this.busy = true;
    this.answer.setAttribute("aria-busy", "true");
    /** @type {Child} */
    let shown;
    try {
      shown = report(await api("odds", this.question()));
    } catch (error) {
      shown = h("p", { class: "failure", role: "alert" }, capitalised(/** @type {Error} */ (error).message));
    }
    this.busy = false;
    if (this.stale) return void this.ask();
    this.answer.removeAttribute("aria-busy");
    fill(this.answer, shown);
  }
}
