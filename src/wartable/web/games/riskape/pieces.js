// What stands in a territory beside its counter, and the same in words.

import { h, svg } from "../../lib/dom.js";
import { seatStyle } from "../../lib/seats.js";
import { glyphInWords } from "../heroscape.js";
import { leader, sigil, treasure, wellspring } from "./symbols.js";
import { t } from "./words.js";

/** The tower behind the sigil of a Starting Homeland. */
const KEEP = "M-100 29V-44h14v11h9v-11h14v11h9v-11h14V29z";

/** @param {any} view @param {number} id */
export function contents(view, id) {
  const here = (/** @type {any[]} */ pieces) => pieces.filter(({ territory }) => territory === id);
  return {
    /** @type {number} The seat whose Starting Homeland it is, or -1. */
    founder: view.players.findIndex((/** @type {any} */ { homes }) => homes.includes(id)),
    leaders: here(view.leaders),
    wellsprings: here(view.wellsprings),
    treasures: here(view.treasures),
    added: view.strengths[id] - view.armies[id],
  };
}

/** The sigil of a Homeland or a wellspring stands left of the counter, and what can move stands right.
 * @param {(string | null)[]} generals Of each territory. @param {number} id @param {ReturnType<contents>} here */
export function pieces(generals, id, { founder, leaders, wellsprings, treasures, added }) {
  const put = (/** @type {Child} */ mark, /** @type {number} */ x, /** @type {number} */ y, size = 1.6) =>
    svg("g", { transform: `translate(${x} ${y}) scale(${size}) translate(-12 -12)` }, mark);
  return [
    founder >= 0 && svg("path", { class: "rs-keep", d: KEEP, style: seatStyle(founder) }),
    generals[id] && put(sigil(generals[id]), -70, 0),
    wellsprings.map(() => put(wellspring(), -58, -2)),
    leaders.map(({ home }, at) =>
      put(home === null ? leader() : sigil(String(generals[home])), 56 + 22 * at, 0),
    ),
    added > 0 && svg("text", { x: 60 + 22 * leaders.length, y: 10 }, `+${added}`),
    treasures.map((_, at) => put(treasure(), 22 * at - 11 * (treasures.length - 1), -52, 1.25)),
  ];
}

/** @param {Table} table @param {number} id */
export function describe(table, id) {
  const { view, players } = table.state;
  const { founder, leaders, wellsprings, treasures } = contents(view, id);
  const general = table.content.generals[id];
  const lines = [
    general &&
      (founder < 0
        ? t("homeland", { general })
        : t("homeland.starting", { general, name: players[founder].name })),
    view.yields[id] && t("yield", { n: view.yields[id] }),
    ...leaders.map(({ card, tokens }) => t("leader", { card, n: tokens })),
    ...[...wellsprings, ...treasures].map(({ name }) => glyphInWords(table, name)),
  ];
  return lines.filter(Boolean).map((line) => h("small", {}, line));
}
