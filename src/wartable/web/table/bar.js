// The bar under the board: the prompt, the choices that are not clicks on the board, and refusals.

import { button, fill, h, icon } from "../lib/dom.js";
import { amountPicker } from "./amount.js";
import { t } from "./words.js";

const TOOL_ICONS = {
  skip: "M3 5v10l6-5zM10 5v10l6-5zM17 5v10",
  list: "M3 5h2M8 5h9M3 10h2M8 10h9M3 15h2M8 15h9",
  hint: "M7.5 14c0-3-2.5-3-2.5-6.5a5 5 0 0 1 10 0c0 3.5-2.5 3.5-2.5 6.5zM8 17h4",
  undo: "M7 3 3 7l4 4M3 7h9a4.5 4.5 0 0 1 0 9H7",
};

/** A button for the bar's end, which a narrow screen shows as its icon alone. @param {keyof TOOL_ICONS} name @param {() => unknown} use */
export function tool(name, use) {
  return button([icon(TOOL_ICONS[name]), h("span", {}, t(name))], use, {
    class: "bar-tool",
    tip: t(`tip.${name}`),
  });
}

/** @param {string | null} rule */
function ruleLink(rule) {
  return (
    rule && h("a", { class: "rule", href: `/rules/${rule}`, target: "_blank", tip: t("rule.read") }, rule)
  );
}

export class Bar {
  /** @param {Table} table @param {GameScreen} screen @param {Child} tail Controls that stay at its end. */
  constructor(table, screen, tail) {
    this.table = table;
    this.screen = screen;
    this.prompt = h("p", { class: "prompt" });
    this.choices = h("div", { class: "choices", role: "group", "aria-label": t("choices") });
    this.refusal = h("p", { class: "refusal", role: "alert" });
    this.element = h(
      "div",
      { class: "bar" },
      this.refusal,
      h("div", { class: "asking" }, this.prompt, this.choices),
      h("div", { class: "tail" }, tail),
    );
    this.said = "";
  }

  /** @param {Refusal | null} refusal */
  refuse(refusal) {
    fill(this.refusal, refusal && [this.table.words(refusal.parts), " ", ruleLink(refusal.rule)]);
  }

  /**
   * @param {Picking} picking
   * @param {Choice[]} whole The choices that need no more clicks.
   * @param {Child} instead A hint or the dice: shown in place of the choices, if there is one.
   */
  draw(picking, whole, instead) {
    const { prompt, choices, seat, view, trouble } = this.table.state;
    const said = JSON.stringify([prompt.parts, prompt.rule, trouble]);
    if (said !== this.said)
      fill(this.prompt, trouble ?? [this.table.words(prompt.parts), " ", ruleLink(prompt.rule)]);
    this.said = said;
    this.element.classList.toggle("mine", seat !== null && choices.length > 0 && view.to_act.includes(seat));
    const { chosen, picked } = picking;
    const cancellable = picked.length > 0 || (chosen !== null && choices.length > 1);
    this.element.classList.toggle("confirming", chosen !== null && cancellable);
    if (instead === this.choices.firstChild && instead) return;
    if (instead) return void fill(this.choices, instead);
    const focused = this.choices.contains(document.activeElement);
    fill(
      this.choices,
      choices.length > 0 && this.screen.tools?.(picking),
      chosen
        ? (this.screen.details?.(chosen) ?? this.confirmation(chosen))
        : whole.map((choice) => this.offer(choice)),
      cancellable && button(t("cancel"), () => this.table.cancel(), { class: "quiet" }),
      // A source that stays picked after a throw must not hide the way to end the step.
      picked.length > 0 &&
        choices
          .filter((choice) => choice.action.type === "done" && !this.screen.hides?.(choice))
          .map((choice) => this.offer(choice)),
    );
    if (focused) /** @type {HTMLElement | null} */ (this.choices.querySelector(".primary"))?.focus();
  }

  /** Whether there was something to focus. */
  focus() {
    const first = this.choices.querySelector(".primary") ?? this.choices.querySelector(":enabled");
    /** @type {HTMLElement | null} */ (first)?.focus();
    return Boolean(first);
  }

  /** @param {Choice} choice */
  offer(choice) {
    const { amounts, action, label } = choice;
    const take = () =>
      amounts && amounts[0] < amounts[1] ? this.table.choose(choice) : this.table.act(action);
    const only = this.table.state.choices.length === 1;
    return button(this.table.words(label), take, { "data-action": action.type, class: only && "primary" });
  }

  /** @param {Choice} choice */
  confirmation({ action, amounts, label }) {
    let draft = action;
    return [
      amounts &&
        h(
          "span",
          { class: "field" },
          t("amount"),
          amountPicker(t("amount"), amounts, action.amount, (amount) => (draft = { ...action, amount })),
        ),
      button(this.table.words(label), () => this.table.act(draft), {
        class: "primary",
        "data-action": action.type,
      }),
    ];
  }
}
