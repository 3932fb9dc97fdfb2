// Messages as the server words them: text, with seats, places and dice marked for drawing.

import { die } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";

/** A longer run of dice may break across lines. */
const MOST_KEPT_TOGETHER = 4;

/** @param {Part[]} parts */
export function text(parts) {
  return parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

/** @param {Part[]} parts @param {GameScreen | undefined} screen There is none while it is being mounted. @returns {Node[]} */
export function drawn(parts, screen) {
  return runs(parts).flatMap((run) => {
    const nodes = run.map((part) => drawnPart(part, screen));
    const dice = run.filter(isDie).length;
    return dice > 1 && dice <= MOST_KEPT_TOGETHER ? h("span", { class: "dice-run" }, nodes) : nodes;
  });
}

/** @param {Part | undefined} part */
function isDie(part) {
  return typeof part === "object" && part.kind.endsWith("die");
}

/** Dice with only spaces between them make one run, and any other part a run of its own. @param {Part[]} parts */
function runs(parts) {
  /** @type {Part[][]} */
  const found = [];
  parts.forEach((part, at) => {
    const last = found.at(-1);
    const joins = isDie(last?.[0]) && isDie(part === " " ? parts[at + 1] : part);
    if (last && joins) last.push(part);
    else found.push([part]);
  });
  return found;
}

/** @param {Part} part @param {GameScreen | undefined} screen @returns {Node} */
function drawnPart(part, screen) {
  if (typeof part === "string") return new Text(part);
  const own = screen?.part?.(part);
  if (own) return own;
  if (part.kind === "seat") return seatName(part.value, part.text);
  if (isDie(part) && typeof part.value === "number") return die(part.value, part.kind);
  if (part.kind !== "place") return new Text(part.text);
  const point = (/** @type {Place | null} */ place) => () => screen?.point?.(place);
  return h("b", { onpointerenter: point(part.value), onpointerleave: point(null) }, part.text);
}
