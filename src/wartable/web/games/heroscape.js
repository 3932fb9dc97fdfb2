// Heroscape, and what a host game needs to show a nested battle or a card.

import { useStyle } from "../lib/dom.js";
import { Battle } from "./heroscape/battle.js";

await useStyle(new URL("./heroscape/heroscape.css", import.meta.url));

export { battlePart, cardFace, glyphInWords } from "./heroscape/cards.js";

/** The screen for one battle. @param {Table} table @param {(state: TableState) => any} viewOf @returns {GameScreen} */
export function mountBattle(table, viewOf) {
  return new Battle(table, viewOf);
}

/** @param {Table} table */
export function mount(table) {
  return mountBattle(table, (state) => state.view);
}
