// Play by keyboard: short cuts, and a focus that is never lost when the bar or the board is drawn anew.

import { button, h } from "../lib/dom.js";
import { showChoices } from "./choice-list.js";
import { t } from "./words.js";

export class Keyboard {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    /** Whether the last input was a key. One who points needs no focus. */
    this.used = false;
    /** Seen only while they have the focus, and the first that Tab reaches. */
    this.leaps = h(
      "nav",
      { class: "leaps", "aria-label": t("leap") },
      button(t("leap.choices"), () => this.toChoices(), { "aria-keyshortcuts": "c" }),
      button(t("leap.board"), () => this.toBoard(), { "aria-keyshortcuts": "b" }),
    );
    addEventListener("pointerdown", () => (this.used = false), { capture: true });
    addEventListener("keydown", () => (this.used = true), { capture: true });
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { shell } = this;
    if (event.defaultPrevented || document.querySelector("dialog:modal")) return;
    if (event.key === "Escape") return shell.cancel();
    const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      b: () => this.toBoard(),
      c: () => this.toChoices(),
      l: () => shell.state.choices.length && showChoices(shell),
    };
    const run = keys[event.key.toLowerCase()];
    if (!run) return;
    event.preventDefault();
    run();
  }

  toChoices() {
    return this.shell.bar.focus() || this.toBoard();
  }

  toBoard() {
    const { board } = this.shell.screen;
    const place = board.querySelector("[data-next]") ?? board.querySelector("[tabindex]");
    /** @type {HTMLElement | null} */ (place)?.focus();
  }

  /** After drawing: to what waits to be confirmed, or else to the first thing on offer. @param {Picking} picking */
  recover({ chosen, next }) {
    const held = document.activeElement;
    if (!this.used || (held && held !== document.body)) return;
    if (next.length && !chosen) this.toBoard();
    else if (this.shell.state.choices.length) this.toChoices();
  }
}
