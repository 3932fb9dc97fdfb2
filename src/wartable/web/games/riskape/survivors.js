// After a battle with real miniatures: the form for a side's survivors, and what was entered.

import { button, decimal, h } from "../../lib/dom.js";
import { seatName } from "../../lib/seats.js";
import { cardNamed, grid } from "./ledger.js";
import { t } from "./words.js";

/** @typedef {{card: string, copies: number, each: number, capturable: boolean}} Row */

/** @param {Row} row */
const rowName = ({ card, copies }) => (copies > 1 ? `${copies} × ${card}` : card);

/** @param {Table} table @param {any} side */
const sideName = (table, { seat }) => seatName(seat, table.state.players[seat].name);

/** @param {Table} table @param {Row} row @param {Child} left */
function share(table, { card, copies, each }, left) {
  const key = cardNamed(table, card).kind === "squad" ? "survivors.squad" : "survivors.hero";
  return t.parts(key, { left, all: copies * each });
}

/** @param {Table} table @param {any} side */
export function survivorForm(table, side) {
  /** @type {Row[]} */
  const rows = side.rows;
  const numbers = rows.map(({ card, copies, each }) =>
    h("input", {
      type: "number",
      required: true,
      min: 0,
      max: copies * each,
      value: copies * each,
      "aria-label": t("survivors.left", { card }),
    }),
  );
  const boxes = rows.map(({ card, capturable }) =>
    h("input", { type: "checkbox", hidden: !capturable, "aria-label": t("survivors.taken", { card }) }),
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const captured = boxes.flatMap((box, at) => (box.checked ? [at] : []));
    table.act({ type: "report", left: numbers.map((input) => input.valueAsNumber), captured });
  };
  return h(
    "form",
    { onsubmit },
    h("h2", {}, t.parts("survivors", { name: sideName(table, side) })),
    grid(
      [t("column.card"), t("column.left"), t("column.taken")],
      rows.map((row, at) => [rowName(row), share(table, row, numbers[at]), boxes[at]]),
    ),
    h(
      "p",
      { class: "row" },
      h("button", { class: "primary", "data-next": true }, t("survivors.enter")),
      button(t("survivors.none"), () => numbers.forEach((input) => (input.value = "0"))),
    ),
  );
}

/** @param {Table} table @param {any} side */
export function survivorList(table, side) {
  const own = side === table.state.view.engagement.attacker ? 0 : 1;
  return h(
    "section",
    {},
    h("h2", {}, t.parts("survivors.score", { name: sideName(table, side), points: decimal(side.score) })),
    grid(
      [t("column.card"), t("column.left")],
      side.rows.map((/** @type {Row} */ row, /** @type {number} */ at) => [
        rowName(row),
        [share(table, row, side.report[at].left), side.report[at].side !== own && ` · ${t("column.taken")}`],
      ]),
    ),
  );
}
