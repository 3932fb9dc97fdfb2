// What a screen reader hears of a game: what has happened, a guide's advice, the prompt and the choices.

import { h } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { text } from "./parts.js";
import { t } from "./words.js";

/** Others' moves are told together once there is a pause, or speech would fall ever further behind. */
const PAUSE_MS = 900;
const MOST_EVENTS = 8;
const MOST_CHOICES = 5;

export class Narrator {
  constructor() {
    this.element = h("div", { class: "unseen narrator", "aria-live": "polite" });
    /** @type {GameEvent[]} */
    this.untold = [];
    this.asked = "";
    this.advice = "";
    this.timer = 0;
  }

  /** A page's first words wait too: a live region that is born with its text is not read. @param {TableState} state @param {string} advice */
  follow(state, advice) {
    this.untold = state.afresh ? [] : this.untold.concat(state.events);
    clearTimeout(this.timer);
    if (state.bots_to_act.length || (state.afresh && !this.asked))
      this.timer = setTimeout(() => this.tell(state, advice), PAUSE_MS);
    else this.tell(state, advice);
  }

  /** @param {TableState} state @param {string} advice */
  tell({ prompt, choices, trouble }, advice) {
    const skipped = this.untold.length - MOST_EVENTS;
    const lines = this.untold.slice(-MOST_EVENTS).map((event) => text(event.parts));
    if (skipped > 0) lines.unshift(t("narrator.skipped", { n: skipped }));
    if (advice && advice !== this.advice) lines.push(advice);
    const asked = [trouble ?? text(prompt.parts), offered(choices)].join(" ").trim();
    if (asked !== this.asked) lines.push(asked);
    [this.untold, this.asked, this.advice] = [[], asked, advice];
    if (lines.length) this.say(...lines);
  }

  /** What a pick on the board has left. @param {Picking} picking */
  narrow({ chosen, candidates }) {
    this.say(chosen ? t("narrator.confirm", { choice: text(chosen.label) }) : offered(candidates));
  }

  /** @param {string[]} lines */
  say(...lines) {
    this.element.replaceChildren(...lines.map((line) => h("p", {}, line, " ")));
  }
}

/** A few choices by name; of many, how many there are. @param {Choice[]} choices */
function offered(choices) {
  if (!choices.length) return "";
  const few = choices.length <= MOST_CHOICES;
  const named = choices.filter((choice) => few || !choice.places.length).slice(0, MOST_CHOICES);
  if (!named.length) return t("narrator.counted", { n: choices.length });
  const items = [...new Set(named.map((choice) => text(choice.label)))];
  if (named.length < choices.length) items.push(t("narrator.listed", { n: choices.length - named.length }));
  return t("narrator.choices", { choices: listed(items) });
}
