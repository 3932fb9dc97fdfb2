// The teacher of a guided game, shown above the bar.

import { h } from "../lib/dom.js";

export class Coach {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.element = h("div", { hidden: true });
  }

  /** Called with each new state, before it is drawn. @param {TableState} state */
  follow(state) {
    this.lesson = state.lesson;
  }

  /** Whether a choice is offered. @param {Choice} choice */
  allows(choice) {
    return Boolean(choice);
  }

  /** Whether an action may be sent. @param {Action} action */
  permits(action) {
    return Boolean(action);
  }
}
