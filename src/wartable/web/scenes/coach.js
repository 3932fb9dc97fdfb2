// The teacher of a guided game or of a signature moment, shown above the bar.

import { button, fill, h, useStyle } from "../lib/dom.js";
import { t } from "./words.js";

/**
 * @typedef {object} Lesson
 * @property {Part[]} title
 * @property {boolean} strict Whether only the moves that it asks for are offered.
 * @property {Part[] | null} opening
 * @property {number} step How many steps are behind.
 * @property {number} steps
 * @property {Part[]} text
 * @property {string | null} rule
 * @property {Record<string, unknown>[]} patterns An action fits if it has all the fields of one. None while a bot moves.
 */

/** @param {Record<string, unknown>} pattern @param {Action} action */
function fits(pattern, action) {
  const same = (/** @type {string} */ field) =>
    JSON.stringify(action[field] ?? null) === JSON.stringify(pattern[field]);
  return Object.keys(pattern).every(same);
}

/** The choice with the amount that the lesson asks for, if it is one of its moves. @param {Lesson} lesson @param {Choice} choice @returns {Choice | null} */
function asAsked({ patterns }, choice) {
  for (const pattern of patterns) {
    const { amount } = pattern;
    /** @type {Choice} */
    const asked =
      typeof amount === "number" && choice.amounts
        ? { ...choice, action: { ...choice.action, amount }, amounts: [amount, amount] }
        : choice;
    if (fits(pattern, asked.action)) return asked;
  }
  return null;
}

export class Coach {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.leftKey = `wartable.left-lesson.${shell.id}`;
    /** @type {Lesson | null} */
    this.lesson = null;
    /** @type {Choice[]} Every legal choice, for a player who leaves the guide. */
    this.legal = [];
    /** @type {Choice[]} Those that the step asks for. */
    this.asked = [];
    this.drawn = "";
    this.heading = h("header");
    this.speech = h("div", { class: "speech", role: "status" });
    this.reminder = h("p", { class: "reminder", role: "alert" });
    this.show = button(t("show"), () => this.shell.choose(this.asked[0]), { tip: t("show.meaning") });
    this.exit = button("", () => this.leave(), { class: "quiet" });
    this.element = h(
      "section",
      { class: "coach", "aria-label": t("guide"), hidden: true },
      this.heading,
      h("div", { class: "aids" }, this.show, this.exit),
      this.speech,
      this.reminder,
    );
  }

  /** Called with each new state, before it is drawn. A guide pins the amounts of its choices. @param {TableState} state */
  follow(state) {
    /** @type {Lesson | null} */
    const lesson = sessionStorage.getItem(this.leftKey) ? null : state.lesson;
    this.lesson = lesson;
    this.element.hidden = !lesson;
    if (!lesson) return;
    this.legal = state.choices;
    this.asked = state.choices.flatMap((choice) => asAsked(lesson, choice) ?? []);
    if (this.leads()) {
      state.choices = this.asked;
      this.shell.hint.button.hidden = true;
    }
    this.draw(lesson);
  }

  /** Whether the player is held to the steps. */
  leads() {
    return Boolean(this.lesson?.strict && this.lesson.step < this.lesson.steps);
  }

  /** Whether a choice is offered. @param {Choice} choice */
  allows(choice) {
    return !this.leads() || this.asked.includes(choice);
  }

  /** Whether an action may be sent. If not, the player is reminded of the step. @param {Action} action */
  permits(action) {
    if (!this.leads() || this.lesson?.patterns.some((pattern) => fits(pattern, action))) return true;
    this.remind();
    return false;
  }

  /** Says that the step asks for something else, and offers that. */
  remind() {
    const [choice] = this.asked;
    const take = choice && button(t("remind.take"), () => this.shell.act(choice.action));
    fill(this.reminder, t("remind"), " ", take);
  }

  leave() {
    const { shell } = this;
    sessionStorage.setItem(this.leftKey, "yes");
    shell.live.choices = this.legal;
    this.follow(shell.live);
    shell.hint.follow(shell.live);
    shell.present();
  }

  /** @param {Lesson} lesson */
  draw({ title, strict, opening, step, steps, text, rule, patterns }) {
    const over = step === steps;
    fill(this.reminder);
    this.show.hidden = !this.asked.length;
    this.element.classList.toggle("waiting", !over && !patterns.length);
    if (this.drawn === `${step}`) return;
    this.drawn = `${step}`;
    useStyle(new URL("./coach.css", import.meta.url));
    fill(this.exit, strict && !over ? t("leave") : t("close"));
    fill(
      this.heading,
      h("h2", {}, this.shell.words(title)),
      !over && h("small", {}, t("step", { step: step + 1, steps })),
      strict && h("progress", { max: steps, value: step, "aria-hidden": "true" }),
    );
    const link =
      rule && h("a", { class: "rule", href: `/rules/${rule}`, target: "_blank" }, t("rule", { rule }));
    const more = strict && over && h("a", { href: `/new/${this.shell.game.id}` }, t("more"));
    fill(
      this.speech,
      opening && h("p", { class: "opening" }, this.shell.words(opening)),
      h("p", {}, this.shell.words(text), " ", link, more),
    );
  }
}
