// The fields of an offer's terms: payments, and in a surrender territories and armies.

import { button, dropdown, h } from "../../lib/dom.js";
import { icon } from "./icons.js";
import { contents, GOODS, placeName, playerName } from "./lookup.js";
import { t } from "./words.js";

/** @typedef {{giver: number, taker: number, good: string, amount: number, when: string, per: number}} Term */
/** @typedef {import("./form.js").OfferForm} OfferForm */

const SHARES = ["0", "2", "3", "4", "10"];

/** The two sides of a surrender. @param {OfferForm} form */
function sides({ table, draft, seat: own }) {
  const { view } = table.state;
  /** @type {number[]} */
  const victors = view.players[view.turn].allies;
  return { victors, loser: [own, ...draft.to].find((seat) => !victors.includes(seat)) };
}

/** A table for each direction in which goods can go. @param {OfferForm} form */
export function payments(form) {
  const { table, draft, seat } = form;
  const payable = form.kinds()[draft.kind] ?? {};
  const times = Object.keys(payable);
  let directions = [
    [seat, draft.to[0]],
    [draft.to[0], seat],
  ];
  if (draft.kind === "surrender") {
    const { victors, loser } = sides(form);
    directions = loser === undefined ? [] : victors.map((victor) => [loser, victor]);
  }
  const heading = (/** @type {string} */ when) =>
    h("th", { scope: "col", tip: t(`when-tip.${when}`) }, t(`when.${when}`));
  const row = (/** @type {number} */ giver, /** @type {number} */ taker, /** @type {string} */ good) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, icon(good), table.word(`good.${good}`)),
      times.map((when) =>
        h(
          "td",
          {},
          payable[when].includes(good) && payment(form, { giver, taker, good, when, amount: 0, per: 0 }),
        ),
      ),
    );
  const sheet = (/** @type {number[]} */ [giver, taker]) =>
    h(
      "table",
      {},
      h(
        "caption",
        {},
        t.parts("pay.direction", { giver: playerName(table, giver), taker: playerName(table, taker) }),
      ),
      h("tr", {}, h("td"), times.map(heading)),
      GOODS.map((good) => row(giver, taker, good)),
    );
  return times.length > 0 && h("div", { class: "payments" }, directions.map(sheet));
}

/** @param {OfferForm} form @param {Term} blank */
function payment(form, blank) {
  const { table, draft } = form;
  const { giver, taker, good, when } = blank;
  const same = (/** @type {Term} */ term) =>
    term.giver === giver && term.taker === taker && term.good === good && term.when === when;
  /** @type {Term} */
  const term = draft.terms.find(same) ?? blank;
  const change = (/** @type {Partial<Term>} */ fields) => {
    Object.assign(term, fields);
    draft.terms = draft.terms.filter((/** @type {Term} */ other) => other !== term);
    if (term.amount) draft.terms.push(term);
    form.read();
  };
  const field = t("pay.field", {
    giver: table.state.players[giver].name,
    good: table.word(`good.${good}`),
    when: t(`when.${when}`).toLowerCase(),
  });
  /** @type {[string, string][]} */
  const shares = [...new Set([...SHARES, String(term.per)])].map((per) => [
    per,
    SHARES.includes(per) ? t(`share.${per}`) : `/${per}`,
  ]);
  return [
    stepper(field, term.amount, (amount) => change({ amount })),
    when === "each-turn" &&
      dropdown(t("pay.share", { field }), shares, String(term.per), (per) => change({ per: Number(per) })),
  ];
}

/** For each place where the loser has armies: whether it is ceded, and how many are destroyed. @param {OfferForm} form */
export function land(form) {
  const { draft, table } = form;
  const { view, players } = table.state;
  const { victors, loser } = sides(form);
  /** @type {[string, string][]} */
  const names = victors.map((victor) => [String(victor), t("land.to", { name: players[victor].name })]);
  const [ceded, destroyed] = [new Map(draft.cede), new Map(draft.disband)];
  /** @param {"cede" | "disband"} field @param {number} id @param {number | null} value */
  const set = (field, id, value) => {
    draft[field] = draft[field].filter((/** @type {number[]} */ [other]) => other !== id);
    if (value !== null) draft[field].push([id, value]);
    form.read();
  };
  const rows = [...view.owners.keys()].map((id) => {
    const owned = view.owners[id] === loser;
    const armies = owned
      ? view.armies[id]
      : contents(view, id).guests.find(({ seat }) => seat === loser)?.armies;
    if (!armies) return null;
    const place = placeName(table, id);
    const cede = (/** @type {string} */ to) => set("cede", id, to ? Number(to) : null);
    const fate = dropdown(
      t("land.cede", { place }),
      [["", t("land.kept")], ...names],
      String(ceded.get(id) ?? ""),
      cede,
    );
    const disband = (/** @type {number} */ count) => set("disband", id, count || null);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, icon(table.content.makes[id]), `${place} (${armies})`),
      h("td", {}, owned && fate),
      h("td", {}, stepper(t("land.destroy", { place }), destroyed.get(id) ?? 0, disband)),
    );
  });
  const heir = dropdown(t("spoils.reward"), names, String(draft.heir ?? view.turn), (seat) => {
    draft.heir = Number(seat);
    form.read();
  });
  const headings = [t("land.ceded"), t("land.destroyed")].map((text) => h("th", { scope: "col" }, text));
  return h(
    "details",
    { class: "land-terms", open: ceded.size + destroyed.size > 0 },
    h("summary", {}, t("land")),
    h("table", {}, h("tr", {}, h("td"), headings), rows),
    victors.length > 1 && h("label", {}, t.parts("land.reward", { to: heir })),
  );
}

/** A whole number, blank at 0. The keyboard has its arrows, and skips the buttons. @param {string} name @param {number} value @param {(value: number) => void} set */
function stepper(name, value, set) {
  const count = () => Math.max(0, Math.round(input.valueAsNumber) || 0);
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    value: value || null,
    placeholder: "0",
    "aria-label": name,
    oninput: () => set(count()),
  });
  const step = (/** @type {string} */ sign, /** @type {number} */ by, /** @type {string} */ label) => {
    const press = () => {
      input.value = String(Math.max(0, count() + by) || "");
      set(count());
    };
    return button(sign, press, { "aria-label": label, tabindex: -1 });
  };
  return h("span", { class: "stepper" }, step("−", -1, t("fewer")), input, step("+", 1, t("more")));
}
