// The bar's controls for an attack: the forces, who pays, one throw or many, and the odds.

import { button, decimal, dropdown, explain, fill, h, percent } from "../../lib/dom.js";
import { oddsButton } from "../../odds/in-play.js";
import { placeName, playerName } from "./lookup.js";
import { armiesField, send } from "./war.js";
import { t } from "./words.js";

/** @typedef {{seat: number, territory: number, armies: number}} Force */

const MOST_THROWS = 200;
const BORROWED_THROWS = 3;

/** @param {Table} table @param {Choice} choice */
export function attackDetails(table, choice) {
  const { view, seat } = table.state;
  const draft = { ...choice.action };
  const [odds, help] = [h("small", { class: "odds", tabindex: 0 }), h("span", { class: "support" })];
  const limit = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MOST_THROWS,
    value: Math.min(MOST_THROWS, view.players[Number(seat)].oil || BORROWED_THROWS),
    "aria-label": t("attack.limit.name"),
    oninput: foresee,
  });
  const civil = view.stage === "civil-war";
  const pressed = () => ({ ...draft, throws: civil ? 1 : Math.round(limit.valueAsNumber) || 1 });
  let asked = 0;

  async function foresee() {
    const turn = ++asked;
    const found = await table.preview(pressed());
    if (turn !== asked || !found) return;
    showOdds(odds, found, draft.amount);
    if (help.hasChildNodes() || table.guided()) return;
    const boxes = found.support.map((/** @type {Force} */ force) => supportBox(table, draft, force, foresee));
    fill(help, boxes, payerField(table, draft, found.payers, foresee));
  }

  foresee();
  const press = button(t("attack.on"), () => table.act(pressed()), {
    "data-action": "attack-on",
    tip: t("attack.on.tip"),
  });
  return [
    h(
      "div",
      { class: "muster" },
      h("span", { class: "aim" }, table.words(choice.label)),
      armiesField(choice, draft, foresee),
      help,
    ),
    h("div", { class: "forecast" }, odds, " ", oddsButton(table, pressed)),
    h(
      "span",
      { class: "field throws" },
      send(table, t("attack.once"), draft),
      !civil && [press, t.parts("attack.limit", { limit })],
    ),
  ];
}

/** @param {Element} odds @param {any} found The server's preview. @param {number} own */
function showOdds(odds, { fuelled, dry, attackers, defenders, exact }, own) {
  const written = (/** @type {number} */ chance) =>
    percent(exact || chance % 1 === 0 ? chance : Math.min(99, Math.max(1, Math.round(100 * chance))) / 100);
  const chance = h("b", { class: "conquest" }, written(fuelled.chance));
  const values = { attackers, defenders, chance, oil: decimal(fuelled.oil), dry: written(dry.chance) };
  fill(odds, t.parts(exact ? "odds.exact" : "odds.estimate", values));
  const tip = t("odds.tip", { own, support: attackers - own, defenders });
  explain(odds, exact ? tip : `${tip}\n${t("odds.tip.estimate")}`);
}

/** @param {Table} table @param {Action} draft @param {Force} force @param {() => void} changed */
function supportBox(table, draft, force, changed) {
  const toggle = () => {
    draft.support = draft.support.filter((/** @type {Force} */ other) => other !== force);
    if (box.checked) draft.support.push(force);
    changed();
  };
  const box = h("input", { type: "checkbox", onchange: toggle });
  const values = {
    n: force.armies,
    name: playerName(table, force.seat),
    place: placeName(table, force.territory),
  };
  return h(
    "label",
    {},
    box,
    t.parts(force.seat === table.state.seat ? "attack.support" : "attack.support.ally", values),
  );
}

/** @param {Table} table @param {Action} draft @param {number[]} payers @param {() => void} changed */
function payerField(table, draft, payers, changed) {
  const { players, seat } = table.state;
  /** @type {[string, string][]} */
  const names = payers.map((payer) => [String(payer), t("attack.pays", { name: players[payer].name })]);
  const set = (/** @type {string} */ payer) => {
    draft.payer = Number(payer);
    changed();
  };
  return (
    payers.some((payer) => payer !== seat) && dropdown(t("attack.payer"), names, String(draft.payer), set)
  );
}
