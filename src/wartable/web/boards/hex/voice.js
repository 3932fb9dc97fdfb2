// Tells a screen reader what a pick on a hex board has brought up in the bar.

import { h } from "../../lib/dom.js";
import { t } from "./words.js";

export class Voice {
  constructor() {
    this.element = h("p", { class: "unseen hex-voice", "aria-live": "polite" });
  }

  /** They are read once they are in the bar, and not again while they say the same. @param {HTMLElement[]} elements */
  read(elements) {
    requestAnimationFrame(() => {
      const lines = elements.filter((one) => one.isConnected).flatMap((one) => one.innerText.split("\n"));
      const sentences = lines.filter((line) => line.trim()).map((line) => line.replace(/(?<![.%])$/, "."));
      const text = [...sentences, t("choices")].join(" ");
      if (sentences.length && text !== this.element.textContent) this.element.textContent = text;
    });
  }

  hush() {
    this.element.textContent = "";
  }
}
