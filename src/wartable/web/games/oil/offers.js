// Offers and treaties as plain sentences, and the cards on which offers are answered.

import { offered } from "../../boards/territory/conquest.js";
import { button, h } from "../../lib/dom.js";
import { placeName } from "./lookup.js";
import { t } from "./words.js";

/** @typedef {{key: string, values: Record<string, any>}} Clause */

/** Fills in the catalogue's template, as the server does for an event. @param {Table} table @param {Clause} clause */
function sentence(table, { key, values }) {
  /** @param {any} value @param {string} kind @returns {Part} */
  const part = (value, kind) => {
    if (kind === "seat") return { kind, value, text: table.state.players[value].name };
    if (kind === "place") return { kind, value, text: placeName(table, value) };
    if (kind === "@army") return `${value} ${table.word("word.army").split("|")[value === 1 ? 0 : 1]}`;
    return kind ? { kind, value, text: table.word(`${kind}.${value}`) } : String(value);
  };
  const parts = table
    .word(key)
    .split(/[{}]/)
    .flatMap((piece, at) => {
      if (at % 2 === 0) return [piece];
      const [name, kind] = piece.split(":");
      return [values[name]].flat().flatMap((value, index) => [index ? ", " : "", part(value, kind)]);
    });
  return table.words(parts);
}

/** @param {Table} table @param {Clause[]} clauses */
export function sentences(table, clauses) {
  return clauses.map((clause) => [sentence(table, clause), " "]);
}

/** Every open offer that the seat may answer or withdraw. @param {Table} table @param {import("./form.js").OfferForm} form */
export function offerCards(table, form) {
  const { view, seat } = table.state;
  return view.offers.map((/** @type {any} */ open) => {
    const same = (/** @type {Choice} */ { action }) =>
      action.sender === open.sender && JSON.stringify(action.offer) === JSON.stringify(open.offer);
    const [accept, decline] = ["accept", "decline"].map((type) => offered(table, type).find(same));
    if (!decline) return null;
    const asked = open.waiting.includes(seat);
    const answers = asked && [
      button(t("offer.accept"), () => accept && table.act(accept.action), {
        class: "primary",
        "data-action": "accept",
        disabled: !accept,
      }),
      open.sender !== seat &&
        !table.guided() &&
        button(t("offer.counter"), () => form.open(open), { "data-action": "counter" }),
    ];
    return h(
      "div",
      { class: "offer-card" },
      h(
        "p",
        {},
        sentences(table, open.clauses),
        asked && !accept && h("span", { class: "failure" }, t("offer.too-much")),
      ),
      answers,
      button(asked ? t("offer.decline") : t("offer.withdraw"), () => table.act(decline.action), {
        "data-action": "decline",
      }),
    );
  });
}
