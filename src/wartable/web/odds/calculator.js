// The calculator: a form built from the server's rule sets, and its answer.

import { optionEditor } from "../home/options.js";
import { api } from "../lib/api.js";
import { capitalised, dropdown, fill, h } from "../lib/dom.js";
import { report } from "./report.js";

/**
 * Numbers may be text, as they were typed.
 * @typedef {{rules: string, attackers?: any, defenders?: any, then?: any, options: Record<string, any>}} Draft
 */

const TYPING_PAUSE = 150;
const CHAIN = {
  title: "Then",
  meaning: "Further territories' defenders, such as 3, 1, 4.",
};

/** @param {any} typed @param {string} title */
function whole(typed, title) {
  if (!/^\d{1,9}$/.test(String(typed).trim())) throw new Error(`${title}: ${typed} is not a whole number`);
  return Number(typed);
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
    this.answer = h("div", { class: "odds-answer" }, h("p", { class: "muted" }, "Working out the odds…"));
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
    const list = dropdown("Rules", names, this.rules.name, (rules) => {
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
    return h("div", { class: "option" }, h("b", {}, "Rules"), list, meaning);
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
      h("details", { open }, h("summary", {}, "Options"), h("div", { class: "odds-fields" }, options)),
    );
  }

  question() {
    const { rules, draft } = this;
    const further = String(draft.then ?? "").match(/[^\s,]+/g) ?? [];
    return {
      rules: draft.rules,
      attackers: whole(draft.attackers ?? rules.attackers.default, rules.attackers.title),
      defenders: whole(draft.defenders ?? rules.defenders.default, rules.defenders.title),
      then: further.map((typed) => whole(typed, CHAIN.title)),
      options: draft.options,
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
