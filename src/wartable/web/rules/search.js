// Finding rules by their words or their number, and marking what was found.

import { h } from "../lib/dom.js";
import { folded } from "../lib/language.js";

/** What was typed. "RM-22", "rm 22" and "22" are numbers of rules; anything else is words. */
export class Query {
  /** @param {string} typed */
  constructor(typed) {
    const text = folded(typed.trim());
    const [, game = "", number] =
      text.match(/^(?!x\d)([a-z]{2})?[- ]?(x?\d+)$/) ?? text.match(/^()(x\d+)$/) ?? [];
    const words = number ? [`${game}-${number}`] : text.split(/\s+/).filter(Boolean);
    const sources = words.map((word) => word.replace(/[^\w-]/g, "\\$&"));
    // A bare number is also looked for in the text, as in "44 cards".
    if (number) sources[0] = game ? `${sources[0]}\\b` : `\\b(?:[a-z]{2}-)?${number}\\b`;
    this.number = number ? words[0].toUpperCase() : null;
    this.patterns = sources.map((source) => new RegExp(source));
    this.any = new RegExp(sources.join("|"), "g");
    this.empty = !words.length;
  }

  /** @param {string} text */
  matches(text) {
    const plain = folded(text);
    return this.patterns.every((pattern) => pattern.test(plain));
  }

  /** @param {Element} element */
  mark(element) {
    if (this.empty) return;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts)
      for (const { index, 0: match } of [...folded(text.data).matchAll(this.any)].reverse()) {
        const found = text.splitText(index);
        found.splitText(match.length);
        found.replaceWith(h("mark", {}, found.data));
      }
  }
}
