// What the server says of a piece: its fault or its counts, and the games that can play it.

import { startTable } from "../lib/api.js";
import { dialog, showFailure } from "../lib/dialog.js";
import { button, capitalised, h } from "../lib/dom.js";
import { asOption } from "./library.js";
import { t } from "./words.js";

/**
 * @typedef {object} Use
 * @property {string} game
 * @property {string} invitation
 * @property {string} option
 * @property {object} options
 * @property {number} players
 * @property {string | null} objection
 */
/** @typedef {{fault: string | null, counts: Record<string, number>, notes: string[], uses: Use[]}} Verdict */

/** @param {Verdict} verdict */
const remarksOf = ({ uses, notes }) => [...uses.flatMap((use) => use.objection ?? []), ...notes];

/** @param {Verdict} verdict */
function headline({ fault, counts }) {
  if (fault) return h("p", { class: "failure" }, capitalised(fault));
  const counted = Object.entries(counts).flatMap(([name, n]) => (n ? t(`count.${name}`, { n }) : []));
  return h("p", { class: "muted" }, counted.join(" · "));
}

/** @param {string[]} remarks */
function listing(remarks) {
  const items = remarks.map((remark) => h("li", {}, remark));
  return items.length > 0 && h("ul", { class: "remarks" }, items);
}

/** @param {Verdict} verdict */
export function findings(verdict) {
  return [headline(verdict), listing(remarksOf(verdict))];
}

/** With the first remark only. @param {Verdict} verdict */
export function briefFindings(verdict) {
  const [first] = remarksOf(verdict);
  return [headline(verdict), first && h("p", { class: "first-remark" }, first)];
}

/** It shows all the remarks. @param {Verdict} verdict */
export function remarksButton(verdict) {
  const remarks = remarksOf(verdict);
  const show = () => {
    const close = button(t("close"), () => box.close());
    const box = dialog(
      t("notes.title"),
      [h("section", {}, listing(remarks)), h("footer", {}, close)],
      "wide",
    );
  };
  return remarks.length > 0 && button(t("notes", { n: remarks.length }), show, { class: "notes" });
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
      button(use.invitation, () => play(use).catch(showFailure), {
        class: "primary",
        tip: t("play.tip", { n: use.players - 1 }),
      }),
    );
}
