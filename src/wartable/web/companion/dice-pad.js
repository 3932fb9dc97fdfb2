// At a real table: the player taps what each of his dice shows.

import { die } from "../lib/dice.js";
import { button, fill, h, useStyle } from "../lib/dom.js";
import { t } from "./words.js";

await useStyle(new URL("./companion.css", import.meta.url));

export class DicePad {
  /** @param {import("../table/table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.element = h("div", {
      class: "dice-pad",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
    });
    /** @type {Roll | null} */
    this.roll = null;
    this.asked = "";
    /** @type {number[]} The faces so far, each counted from 1. */
    this.faces = [];
  }

  /** What stands in the bar in place of the choices, while a roll is waited for. */
  offer() {
    const { roll, prompt, seat, choices } = this.shell.state;
    this.roll = choices.length ? roll : null;
    const asked = JSON.stringify([this.roll, prompt.id, seat]);
    if (asked !== this.asked) this.set([]);
    this.asked = asked;
    return this.roll && this.element;
  }

  /** @param {number[]} faces */
  set(faces) {
    this.faces = faces;
    if (!this.roll) return;
    const { purpose, dice, sides } = this.roll;
    const next = dice.at(faces.length);
    const focused = this.element.contains(document.activeElement);
    const chance = () => 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % sides);
    const send = () => this.shell.act({ type: "supply", values: faces });
    fill(
      this.element,
      h(
        "div",
        { class: "row asked" },
        purpose && h("span", {}, this.shell.words(purpose)),
        h(
          "ol",
          { "aria-label": t("pad.entered"), "aria-live": "polite" },
          dice.map((each, at) => this.slot(each, at)),
        ),
      ),
      h(
        "div",
        { class: "row answers" },
        next
          ? this.palette(next, sides)
          : button(t("pad.enter"), send, { class: "primary", "data-action": "supply" }),
      ),
      faces.length > 0
        ? button(t("pad.back"), () => this.set(faces.slice(0, -1)), { class: "quiet" })
        : button(t("pad.roll"), () => this.set(dice.map(chance)), {
            class: "quiet",
            tip: t("pad.roll.meaning"),
          }),
    );
    if (focused) this.element.querySelector("button")?.focus();
  }

  /** @param {Roll["dice"][0]} shown @param {number} at */
  slot(shown, at) {
    const face = this.faces.at(at);
    return h(
      "li",
      { "aria-current": at === this.faces.length && "true" },
      shown.name && h("small", {}, shown.name),
      face ? this.face(shown, face) : "?",
    );
  }

  /** Faces with the same symbol share a button. @param {Roll["dice"][0]} shown @param {number} sides */
  palette(shown, sides) {
    return Array.from({ length: sides }, (_, at) => at + 1)
      .filter((face) => !shown.faces.length || shown.faces.indexOf(shown.faces[face - 1]) === face - 1)
      .map((face) =>
        button(this.face(shown, face), () => this.set([...this.faces, face]), { "data-face": face }),
      );
  }

  /** @param {Roll["dice"][0]} shown @param {number} face */
  face(shown, face) {
    return shown.faces[face - 1] ?? (this.roll?.sides === 6 ? die(face) : face);
  }

  /** A digit presses the button that has that place in the row. @param {KeyboardEvent} event */
  press({ key }) {
    if (key === "Backspace") this.set(this.faces.slice(0, -1));
    const faces = /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("[data-face]"));
    if (faces.length < 10) faces[Number(key) - 1]?.click();
  }
}
