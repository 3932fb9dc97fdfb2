// Messages as the server words them: text, with seats, places and dice marked for drawing.

import { die } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";

/** @param {Part[]} parts */
export function text(parts) {
  return parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

/** @param {Part} part @param {GameScreen | undefined} screen There is none while it is being mounted. @returns {Node} */
export function drawn(part, screen) {
  if (typeof part === "string") return new Text(part);
  const own = screen?.part?.(part);
  if (own) return own;
  if (part.kind === "seat") return seatName(part.value, part.text);
  if (part.kind.endsWith("die") && typeof part.value === "number") return die(part.value, part.kind);
  if (part.kind !== "place") return new Text(part.text);
  const point = (/** @type {Place | null} */ place) => () => screen?.point?.(place);
  return h("b", { onpointerenter: point(part.value), onpointerleave: point(null) }, part.text);
}
