// The teacher of a guided game or of a signature moment, shown above the bar.

import { button, fill, h, useStyle } from "../lib/dom.js";
import { text } from "../table/parts.js";
import { asAsked, fitsAny, narrowed } from "./lesson.js";
import { Pointer } from "./pointer.js";
import { t } from "./words.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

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
    this.speech = h("div", { class: "speech" });
    this.reminder = h("p", { class: "reminder", role: "alert" });
    this.show = button(t("show"), () => this.showMove(), { tip: t("show.meaning") });
    this.exit = button("", () => this.leave(), { class: "quiet" });
    this.pointer = new Pointer(() => this.nextPlace());
    this.element = h(
      "section",
      { class: "coach", "aria-label": t("guide"), hidden: true },
      this.heading,
      h("div", { class: "aids" }, this.show, this.exit),
      this.speech,
      this.reminder,
      this.pointer.element,
    );
  }

  /** Called with each new state, before it is drawn. A guide pins the amounts of its choices. @param {TableState} state */
  follow(state) {
    /** @type {Lesson | null} */
    const lesson = sessionStorage.getItem(this.leftKey) ? null : state.lesson;
    this.lesson = lesson;
    this.element.hidden = !lesson;
    this.pointer.show(Boolean(lesson?.patterns.length));
    if (!lesson) return;
    this.legal = state.choices;
    this.asked = state.choices.flatMap((choice) => asAsked(lesson, choice) ?? []);
    if (this.leads()) {
      state.choices = [...this.asked, ...this.legal.filter(({ action }) => fitsAny(lesson.beside, action))];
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
    return !this.leads() || this.asked.includes(choice) || fitsAny(this.lesson?.beside, choice.action);
  }

  /**
   * Whether an action may be sent; if not, the player is reminded of the step.
   * A screen may pick an amount by itself, such as one army for a click, and the step's then takes its place.
   * @param {Action} action
   */
  permits(action) {
    if (!this.leads()) return true;
    const { patterns } = /** @type {Lesson} */ (this.lesson);
    if (fitsAny(patterns, action)) return true;
    const pinned = patterns.find(({ amount }) => fitsAny(patterns, { ...action, amount }));
    if (pinned) action.amount = pinned.amount;
    else this.remind();
    return Boolean(pinned);
  }

  /** Whether a click that chooses nothing was answered with the step's reminder. */
  corrects() {
    const strays = this.leads() && this.asked.length > 0;
    if (strays) this.remind();
    return strays;
  }

  /** A preview without the options that the step does not allow. @param {any} foreseen */
  narrow(foreseen) {
    return this.lesson && this.leads() ? narrowed(this.lesson, foreseen) : foreseen;
  }

  /** The lit place to click now, unless the move only waits to be confirmed. */
  nextPlace() {
    const { bar, chooser } = this.shell;
    if (!this.asked.length || (chooser.picking().chosen ?? bar.choices.querySelector(".primary"))) return;
    const { places } = this.asked[0];
    const lit = [...document.querySelectorAll(".stage [data-next]")];
    const at = (/** @type {Place} */ place) =>
      lit.find((one) => one.closest("[data-place]")?.getAttribute("data-place") === `${place}`);
    const first = at(places[0]);
    if (this.leads()) return lit.find((one) => one !== first) ?? lit[0];
    if (chooser.picked[0] !== places[0] && first?.getAttribute("data-next") !== "picked") return first;
    return at(this.shell.screen.goal?.(this.lesson?.whole_step ?? []) ?? places[1]);
  }

  showMove() {
    this.shell.choose(this.asked[0]);
    this.shell.bar.focus();
  }

  /** The step's words, to be read out. */
  advice() {
    const { opening, text: words } = this.lesson ?? {};
    return [opening, words].flatMap((parts) => (parts ? text(parts) : [])).join(" ");
  }

  /** A finished guide's last words, for the end screen. */
  farewell() {
    const { lesson } = this;
    if (!lesson?.strict || this.leads()) return null;
    return h("p", { class: "farewell" }, this.shell.words(lesson.text), " ", this.fullGame());
  }

  fullGame() {
    return h("a", { href: `/new/${this.shell.game.id}` }, t("more"));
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
  draw({ title, strict, opening, step, steps, text: words, rule, patterns }) {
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
    fill(
      this.speech,
      opening && h("p", { class: "opening" }, this.shell.words(opening)),
      h("p", {}, this.shell.words(words), " ", link, strict && over && this.fullGame()),
    );
  }
}
