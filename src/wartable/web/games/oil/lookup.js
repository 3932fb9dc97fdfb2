// Small questions about the table that every part of the screen asks.

import { seatName } from "../../lib/seats.js";

/** @typedef {{territory: number, seat: number, armies: number, hostile: boolean}} Guest */
/** @typedef {{territory: number, seat: number, icbms: number, tactical: number}} Arsenal */

export const GOODS = ["food", "oil", "armies"];

/** @param {Table} table @param {number} id @returns {string} */
export function placeName(table, id) {
  return table.content.territories[id].name;
}

/** With the seat's mark. @param {Table} table @param {number} seat */
export function playerName(table, seat) {
  return seatName(seat, table.state.players[seat].name);
}

/** What stands in a territory beside its owner's armies. @param {any} view @param {number} id @returns {{guests: Guest[], arsenals: Arsenal[]}} */
export function contents(view, id) {
  const here = (/** @type {{territory: number}} */ { territory }) => territory === id;
  return { guests: view.guests.filter(here), arsenals: view.arsenals.filter(here) };
}
