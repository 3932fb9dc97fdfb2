// One setting of a run: its bots, and the options that it changes.

import { optionEditor } from "../home/options.js";
import { button, dropdown, fill, h, segments } from "../lib/dom.js";
import { t } from "./words.js";

const OUR_BOTS = ["random", "easy", "normal", "hard"];

export class Setting {
  /** @param {GameInfo} game @param {GameModule} module @param {Setting} [model] One to start as a copy of. */
  constructor(game, module, model) {
    this.game = game;
    this.module = module;
    const usual = game.bots.includes("normal") ? "normal" : game.bots[0];
    /** @type {string[]} */
    this.bots = model ? [...model.bots] : Array(game.usual_players).fill(usual);
    /** @type {Record<string, any>} */
    this.options = { ...model?.options };
    this.element = h("div", { class: "setting" });
    this.draw();
  }

  /** The same for settings that would play the same games. */
  signature() {
    const values = Object.entries(this.game.options).map(
      ([name, schema]) => this.options[name] ?? schema.default,
    );
    return JSON.stringify([this.bots, values]);
  }

  draw() {
    const { game } = this;
    const counts = segments(
      t("setting.players"),
      game.players.map((count) => [count, String(count)]),
      this.bots.length,
      (count) => {
        this.bots = Array.from({ length: count }, (_, place) => this.bots[place] ?? this.bots.at(-1));
        this.redraw(".segments [aria-pressed=true]");
      },
    );
    /** @type {[string, string][]} */
    const names = game.bots.map((name) => [name, OUR_BOTS.includes(name) ? t(`bot.${name}`) : name]);
    const bots = this.bots.map((bot, place) =>
      dropdown(t("setting.bot", { number: place + 1 }), names, bot, (name) => (this.bots[place] = name)),
    );
    fill(
      this.element,
      h("div", { class: "option" }, h("h3", {}, t("setting.bots")), counts, h("div", { class: "row" }, bots)),
      Object.keys(this.options).map((name) => this.optionRow(name)),
      this.adder(),
    );
  }

  /** @param {string} focused A selector for the control that is to have the focus then. */
  redraw(focused) {
    this.draw();
    /** @type {HTMLElement | null} */ (this.element.querySelector(focused))?.focus();
  }

  adder() {
    /** @type {[string, string][]} */
    const left = Object.entries(this.game.options)
      .filter(([name]) => !(name in this.options))
      .map(([name, schema]) => [name, schema.title]);
    const list = dropdown(t("option.pick"), left, "", () => {});
    const add = () => {
      this.options[list.value] = this.game.options[list.value].default;
      this.redraw(`[data-option="${list.value}"] > :last-child :is(button, input, select)`);
    };
    return left.length > 0 && h("div", { class: "row adder" }, list, button(t("option.change"), add));
  }

  /** @param {string} name */
  optionRow(name) {
    const [schema, value] = [this.game.options[name], this.options[name]];
    const set = (/** @type {any} */ given) => (this.options[name] = given);
    const reset = () => {
      delete this.options[name];
      this.redraw(".adder select");
    };
    const context = { game: this.game, schema, players: this.bots.length, value, values: this.options, set };
    const editor = (this.module.editors?.[name] ?? optionEditor)(context);
    if (schema.type === "file" && value) showChosen(editor, value);
    const remove = button(t("setting.remove"), reset, {
      class: "quiet",
      "aria-label": t("option.remove", { title: schema.title }),
    });
    return h(
      "div",
      { class: "option", "data-option": name },
      h("header", {}, h("h3", {}, schema.title), remove),
      h("small", {}, schema.meaning),
      h("div", { class: "editor" }, editor),
    );
  }
}

/** A file field that is drawn anew would say that it has none. @param {Element} editor @param {{name: string, text: string}} file */
function showChosen(editor, { name, text }) {
  const input = editor.querySelector("[type=file]") ?? editor;
  const chosen = new DataTransfer();
  chosen.items.add(new File([text], name));
  if (input instanceof HTMLInputElement) input.files = chosen.files;
}
