// What the battle sheet and the survivors' form share.

import { h } from "../../lib/dom.js";

/** @param {Child[]} headings @param {Child[][]} rows */
export function grid(headings, rows) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {Child[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table",
    { class: "rs-ledger" },
    h("thead", {}, line("th", headings)),
    h(
      "tbody",
      {},
      rows.map((cells) => line("td", cells)),
    ),
  );
}

/** @param {Table} table @param {string} name */
export function cardNamed(table, name) {
  return table.content.library.cards.find((/** @type {any} */ card) => card.name === name);
}
