// The bar's controls for advances, retreats, strategic moves and the spoils of a surrender.

import { offered } from "../../boards/territory/conquest.js";
import { button, dropdown, fill, h } from "../../lib/dom.js";
import { amountPicker } from "../../table/amount.js";
import { placeName, playerName } from "./lookup.js";
import { t } from "./words.js";

/** @param {Choice} choice @param {Action} draft @param {() => void} [changed] */
export function armiesField({ amounts }, draft, changed) {
  if (!amounts || amounts[0] === amounts[1]) return h("span", {}, t("armies.count", { n: draft.amount }));
  const set = (/** @type {number} */ amount) => {
    draft.amount = amount;
    changed?.();
  };
  return h("span", { class: "field" }, t("armies"), amountPicker(t("armies"), amounts, draft.amount, set));
}

/** Appears if there are tactical weapons to take along. @param {Table} table @param {Action} draft */
function tacticalField(table, draft) {
  const field = h("span", { class: "field" });
  table.preview(draft).then((found) => {
    if (!found?.tactical) return;
    const set = (/** @type {number} */ count) => (draft.tactical = count);
    fill(field, t("tactical"), amountPicker(t("tactical"), [0, found.tactical], draft.tactical, set));
  });
  return field;
}

/** @param {Table} table @param {Child} label @param {Action} draft */
export function send(table, label, draft) {
  return button(label, () => table.act(draft), { class: "primary", "data-action": draft.type });
}

/** A move, a retreat or an advance. @param {Table} table @param {Choice} choice */
export function convoyDetails(table, choice) {
  const draft = { ...choice.action };
  return [
    armiesField(choice, draft),
    tacticalField(table, draft),
    send(table, table.words(choice.label), draft),
  ];
}

/** Ready for the territory that the attack came from. @param {Table} table */
export function advanceControls(table) {
  const choices = offered(table, "advance");
  if (!choices.length) return null;
  const box = h("div", { class: "row" });
  /** @type {[string, string][]} */
  const sources = choices.map(({ action }, at) => [
    String(at),
    t("from.place", { place: placeName(table, action.source) }),
  ]);
  const show = (/** @type {string} */ at) => {
    const choice = choices[Number(at)];
    const draft = { ...choice.action };
    fill(
      box,
      choices.length > 1 && dropdown(t("from"), sources, at, show),
      armiesField(choice, draft),
      tacticalField(table, draft),
      send(table, t("advance"), draft),
      choices.length > 1 && button(t("advance.more"), () => table.act({ ...draft, more: true })),
    );
  };
  show("0");
  return box;
}

/** @param {Table} table @param {Choice} choice */
export function annexDetails(table, choice) {
  const draft = { ...choice.action };
  const [from, armies] = [h("span"), h("span")];
  /** @type {{source: number | null, armies: number}[]} */
  let sources = [];
  const pick = (/** @type {string} */ at) => {
    const { source, armies: most } = sources[Number(at)];
    Object.assign(draft, { source, amount: 1 });
    fill(armies, armiesField({ ...choice, amounts: [1, most] }, draft));
  };
  table.preview(draft).then((found) => {
    if (!found) return;
    sources = found.sources;
    const at = String(sources.findIndex(({ source }) => source === draft.source));
    /** @type {[string, string][]} */
    const names = sources.map(({ source }, index) => [
      String(index),
      source === null ? t("from.reserve") : t("from.place", { place: placeName(table, source) }),
    ]);
    fill(from, dropdown(t("from"), names, at, pick));
    pick(at);
  });
  return [from, armies, send(table, table.words(choice.label), draft)];
}

/** How a victor would divide the spoils of a surrender. @param {Table} table */
export function sharesControls(table) {
  if (!offered(table, "divide").length) return null;
  const { players, view } = table.state;
  /** @type {number[]} */
  const victors = view.victors;
  const draft = { type: "divide", parts: victors.map(() => 1), heir: /** @type {number | null} */ (null) };
  const fields = victors.map((victor, at) => {
    const label = t("spoils.parts-of", { name: players[victor].name });
    const input = h("input", { type: "number", min: 0, max: 100, value: 1, "aria-label": label });
    input.addEventListener("input", () => (draft.parts[at] = Math.round(input.valueAsNumber) || 0));
    return h("label", { class: "field" }, playerName(table, victor), input);
  });
  /** @type {[string, string][]} */
  const heirs = victors.map((victor) => [
    String(victor),
    t("spoils.reward.to", { name: players[victor].name }),
  ]);
  const setHeir = (/** @type {string} */ heir) => (draft.heir = heir ? Number(heir) : null);
  return h(
    "div",
    { class: "row" },
    t("spoils.parts"),
    fields,
    dropdown(t("spoils.reward"), [["", t("spoils.reward.die")], ...heirs], "", setHeir),
    send(table, t("spoils.divide"), draft),
  );
}
