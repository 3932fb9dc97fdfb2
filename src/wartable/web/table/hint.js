// Asks what the hard bot would do, and shows that on the board and in the bar.

import { button, h } from "../lib/dom.js";
import { tool } from "./bar.js";
import { t } from "./words.js";

export class Hint {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    /** @type {{choice: Choice, reason: Part[], prompt: string | null} | null} */
    this.given = null;
    this.button = tool("hint", () => this.ask());
  }

  async ask() {
    const { shell } = this;
    const prompt = shell.live.prompt.id;
    this.button.disabled = true;
    const { value, refusal } = await shell.link.ask("hint", { prompt });
    this.button.disabled = false;
    if (prompt !== shell.live.prompt.id) return;
    shell.chooser.clear();
    shell.bar.refuse(refusal ?? null);
    this.given = value ? { ...value, prompt } : null;
    shell.refresh();
    shell.bar.focus();
  }

  /** @param {TableState} state */
  follow({ hints, choices, prompt, seat, view, roll }) {
    this.button.hidden =
      !hints || Boolean(roll) || !choices.length || seat === null || !view.to_act.includes(seat);
    if (this.button.hidden || this.given?.prompt !== prompt.id) this.given = null;
  }

  /** The board lights the hint's places as if they had been clicked. @returns {Picking | null} */
  picking() {
    const chosen = this.given?.choice;
    return chosen ? { picked: chosen.places, next: [], candidates: [chosen], chosen } : null;
  }

  /** @returns {Child} */
  offer() {
    if (!this.given) return null;
    const { shell } = this;
    const { choice, reason } = this.given;
    const { action, amounts, label } = choice;
    return [
      h("p", { class: "hint", role: "status" }, h("b", {}, t("hint.lead")), shell.words(reason)),
      button(
        [shell.words(label), amounts && amounts[0] < amounts[1] && ` (${action.amount})`],
        () => shell.act(action),
        { class: "primary", "data-action": action.type },
      ),
      button(t("hint.decline"), () => shell.cancel(), { class: "quiet" }),
    ];
  }
}
