// Words for a space: in full for the board's corner, and in a line for a screen reader.

import { h } from "../../lib/dom.js";
import { t } from "./words.js";

/** @typedef {{name: string, terrain: string, level: number}} Hex */

/** @param {Hex} hex @param {Child[]} lines */
export function hexNote(hex, lines) {
  const more = lines.filter(Boolean).map((line) => h("small", {}, line));
  return h("div", { class: "hex-more" }, h("b", {}, hex.name), ` ${t("hex", hex)}`, more);
}

/** @param {string | undefined} who The figure that stands there. @param {Hex} hex @param {string[]} features */
export function hexLabel(who, hex, features) {
  const sentences = [who, t("hex.label", hex), ...features];
  return sentences.flatMap((sentence) => sentence?.replace(/\.$/, "") ?? []).join(". ");
}
