// What the server says of a piece: its fault or its counts, and the games that can play it.

import { startTable } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { button, capitalised, h } from "../lib/dom.js";
import { asOption } from "./library.js";

/**
 * @typedef {{game: string, title: string, option: string, options: object, players: number, objection: string | null}} Use
 * @typedef {{fault: string | null, counts: Record<string, number | string>, notes: string[], uses: Use[]}} Verdict
 */

/** @param {Verdict} verdict */
export function findings({ fault, counts, notes, uses }) {
  if (fault) return h("p", { class: "failure" }, capitalised(fault));
  const counted = Object.entries(counts).map(([name, count]) => `${name.replaceAll("_", " ")}: ${count}`);
  const objections = uses
    .filter((use) => use.objection)
    .map((use) => `${use.title} cannot play it: ${use.objection}`);
  const remarks = [...objections, ...notes].map((remark) => h("li", {}, remark));
  return [
    h("p", { class: "muted" }, capitalised(counted.join(" · "))),
    remarks.length > 0 && h("ul", { class: "remarks" }, remarks),
  ];
}

/** @param {Use[]} uses @param {() => Parcel | Promise<Parcel>} latest */
export function playButtons(uses, latest) {
  const play = async (/** @type {Use} */ { game, option, options, players }) => {
    const seats = Array.from({ length: players }, (_, seat) => ({ name: "", bot: seat ? "normal" : null }));
    await startTable(game, seats, { ...options, [option]: asOption(await latest()) });
  };
  return uses
    .filter((use) => !use.objection)
    .map((use) =>
      button(`Play it in ${use.title}`, () => play(use).catch(showFailure), { class: "primary" }),
    );
}
