// What things in the box are called in the page's language.

import { listed } from "../../lib/language.js";
import { t } from "./words.js";

/** A name that the catalogue lacks, such as one from an owner's file, stays. @param {Table} table @param {string} kind @param {string} name */
export function translated(table, kind, name) {
  const word = table.word(`${kind}.${name}`);
  return word === `${kind}.${name}` ? name : word;
}

/** @param {Table} table @param {string} leader */
export function leaderName(table, leader) {
  return translated(table, "leader", table.content.box.leaders[leader].name);
}

/** @param {Table} table @param {number} shire @returns {string} */
export function shireName(table, shire) {
  return table.content.territories[shire].name;
}

/** @param {Table} table @param {string[]} seas */
export function seaNames(table, seas) {
  return listed(seas.map((sea) => translated(table, "sea", sea)));
}

/** "2 Berserkers and 1 Norseman". @param {string[]} kinds @param {number[]} numbers */
export function troopsText(kinds, numbers) {
  return listed(kinds.flatMap((kind, at) => (numbers[at] ? [t(`units.${kind}`, { n: numbers[at] })] : [])));
}
