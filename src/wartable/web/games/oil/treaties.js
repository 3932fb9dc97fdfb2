// The treaty board, and the way to surrender.

import { offered } from "../../boards/territory/conquest.js";
import { confirmed, dialog } from "../../lib/dialog.js";
import { button, capitalised, h } from "../../lib/dom.js";
import { playerName } from "./lookup.js";
import { sentences } from "./offers.js";
import { t } from "./words.js";

/** After a default, the bar offers these instead. @param {Table} table */
export function breaches(table) {
  return table.state.view.stage.endsWith("defaults") ? [] : offered(table, "end-pact");
}

/** @param {Table} table */
export function treatyBoard(table) {
  const { treaties, promises } = table.state.view;
  const rows = treaties.map((/** @type {any} */ treaty) => treatyRow(table, treaty));
  return [
    h("h2", {}, t("treaties")),
    rows.length ? h("ul", { class: "treaties" }, rows) : h("p", { class: "muted" }, t("treaties.none")),
    promises.length > 0 && h("p", { class: "muted" }, sentences(table, promises)),
  ];
}

/** @param {Table} table @param {{kind: string, parties: number[], until: number, clauses: any[], number: number}} treaty */
function treatyRow(table, { kind, parties, until, clauses, number }) {
  const [first, ...rest] = parties.map((seat) => playerName(table, seat));
  const others = rest.map((name, at) => [at > 0 && ", ", name]);
  const breach = breaches(table).find(({ action }) => action.treaty === number);
  const breakIt = async () =>
    breach &&
    (await confirmed(t("break.question"), t("break.detail"), t("break.yes"))) &&
    table.act(breach.action);
  return h(
    "li",
    { class: parties.includes(table.state.seat ?? -1) && "own" },
    h(
      "div",
      { class: "who" },
      h("b", { tip: t(`treaty-tip.${kind}`), tabindex: 0 }, capitalised(table.word(`treaty.${kind}`))),
      h("small", {}, t("treaty.until", { turn: until })),
    ),
    t.parts(`parties.${kind}`, { first, others }),
    clauses.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("treaty.payments", { n: clauses.length })),
        sentences(table, clauses),
      ),
    breach && button(t("break"), breakIt),
  );
}

/** @param {Table} table @param {() => void} offerTerms */
export function showSurrender(table, offerTerms) {
  const closing = (/** @type {() => unknown} */ then) => () => {
    box.close();
    then();
  };
  const ways = offered(table, "surrender").map(({ action, label }) =>
    button(
      table.words(label),
      closing(() => table.act(action)),
      { class: "danger" },
    ),
  );
  const box = dialog(t("surrender.title"), [
    h("section", {}, h("p", {}, t("surrender.terms")), button(t("surrender.offer"), closing(offerTerms))),
    h("section", {}, h("p", {}, t("surrender.unconditional")), ways),
    h(
      "footer",
      {},
      button(t("surrender.no"), () => box.close()),
    ),
  ]);
}
