// The bar's controls for attacks, advances, retreats, strategic moves and surrendered territories.

import { button, counted, dropdown, fill, h, percent } from "../../lib/dom.js";
import { seatName } from "../../lib/seats.js";
import { oddsButton } from "../../odds/in-play.js";
import { amountPicker } from "../../table/amount.js";

/** @typedef {{seat: number, territory: number, armies: number}} Force */

const MOST_THROWS = 200;

/** @param {Table} table @param {string} type */
export function listed(table, type) {
  return table.state.choices.filter((choice) => choice.action.type === type);
}

/** @param {Table} table @param {number} id @returns {string} */
export function placeName(table, id) {
  return table.content.territories[id].name;
}

/** @param {Choice} choice @param {Action} draft @param {() => void} [changed] */
function armiesField({ amounts }, draft, changed) {
  if (!amounts || amounts[0] === amounts[1]) return h("span", {}, counted(draft.amount, "army", "armies"));
  const set = (/** @type {number} */ amount) => {
    draft.amount = amount;
    changed?.();
  };
  return h("span", { class: "field" }, "Armies", amountPicker("Armies", amounts, draft.amount, set));
}

/** Appears if there are tactical weapons to take along. @param {Table} table @param {Action} draft */
function tacticalField(table, draft) {
  const field = h("span", { class: "field" });
  table.preview(draft).then((found) => {
    if (!found?.tactical) return;
    const set = (/** @type {number} */ count) => (draft.tactical = count);
    fill(
      field,
      "Tactical weapons",
      amountPicker("Tactical weapons", [0, found.tactical], draft.tactical, set),
    );
  });
  return field;
}

/** @param {Table} table @param {Child} label @param {Action} draft */
function send(table, label, draft) {
  return button(label, () => table.act(draft), { class: "primary", "data-action": draft.type });
}

/** A move or a retreat. @param {Table} table @param {Choice} choice */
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
  const choices = listed(table, "advance");
  if (!choices.length) return null;
  const box = h("div", { class: "row" });
  /** @type {[string, string][]} */
  const sources = choices.map(({ action }, at) => [String(at), `From ${placeName(table, action.source)}`]);
  const show = (/** @type {string} */ at) => {
    const choice = choices[Number(at)];
    const draft = { ...choice.action };
    fill(
      box,
      choices.length > 1 && dropdown("From", sources, at, show),
      armiesField(choice, draft),
      tacticalField(table, draft),
      send(table, "Move in", draft),
      choices.length > 1 &&
        button("Move in, then more from elsewhere", () => table.act({ ...draft, more: true })),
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
      source === null ? "With unplaced armies" : `From ${placeName(table, source)}`,
    ]);
    fill(from, dropdown("From", names, at, pick));
    pick(at);
  });
  return [from, armies, send(table, table.words(choice.label), draft)];
}

/** How a victor would divide the spoils of a surrender. @param {Table} table */
export function sharesControls(table) {
  if (!listed(table, "divide").length) return null;
  const { players, view } = table.state;
  /** @type {number[]} */
  const victors = view.victors;
  const draft = { type: "divide", parts: victors.map(() => 1), heir: /** @type {number | null} */ (null) };
  const fields = victors.map((victor, at) => {
    const label = `Parts for ${players[victor].name}`;
    const input = h("input", { type: "number", min: 0, max: 100, value: 1, "aria-label": label });
    input.addEventListener("input", () => (draft.parts[at] = Math.round(input.valueAsNumber) || 0));
    return h("label", { class: "field" }, seatName(victor, players[victor].name), input);
  });
  /** @type {[string, string][]} */
  const heirs = victors.map((victor) => [String(victor), `Army reward for ${players[victor].name}`]);
  const setHeir = (/** @type {string} */ heir) => (draft.heir = heir ? Number(heir) : null);
  return h(
    "div",
    { class: "row" },
    "Parts for",
    fields,
    dropdown("Army reward", [["", "Army reward by a die"], ...heirs], "", setHeir),
    send(table, "Divide so", draft),
  );
}

/** The forces, who pays, one throw or many, and the odds. @param {Table} table @param {Choice} choice */
export function attackDetails(table, choice) {
  const { view, players, seat } = table.state;
  const draft = { ...choice.action };
  const [odds, help] = [h("small", { class: "odds" }), h("div", { class: "row support" })];
  const oil = Math.min(MOST_THROWS, view.players[Number(seat)].oil || 3);
  const limit = h("input", {
    type: "number",
    min: 1,
    max: MOST_THROWS,
    value: oil,
    "aria-label": "Most oil to spend",
  });
  const pressed = () => ({
    ...draft,
    throws: view.stage === "civil-war" ? 1 : Math.round(limit.valueAsNumber) || 1,
  });
  const more = oddsButton(table, pressed);
  let asked = 0;

  async function foresee() {
    const turn = ++asked;
    const found = await table.preview(pressed());
    if (turn !== asked || !found) return;
    const { fuelled, dry, attackers, defenders } = found;
    fill(
      odds,
      `${attackers} against ${defenders}: `,
      h("b", { class: "conquest" }, percent(fuelled.chance)),
      ` to win, for about ${fuelled.oil.toFixed(1)} oil; ${percent(dry.chance)} if they have no oil `,
      more,
    );
    if (!help.hasChildNodes()) fill(help, found.support.map(supportBox), payerField(found.payers));
  }

  /** @param {Force} force */
  function supportBox(force) {
    const toggle = () => {
      draft.support = box.checked
        ? [...draft.support, force]
        : draft.support.filter((/** @type {Force} */ other) => other !== force);
      foresee();
    };
    const box = h("input", { type: "checkbox", onchange: toggle });
    const whose = force.seat !== seat && [" of ", seatName(force.seat, players[force.seat].name)];
    return h("label", {}, box, `+${force.armies}`, whose, ` from ${placeName(table, force.territory)}`);
  }

  /** @param {number[]} payers */
  function payerField(payers) {
    /** @type {[string, string][]} */
    const names = payers.map((payer) => [String(payer), `${players[payer].name} pays the oil`]);
    const set = (/** @type {string} */ payer) => {
      draft.payer = Number(payer);
      foresee();
    };
    return payers.some((payer) => payer !== seat) && dropdown("Who pays", names, String(draft.payer), set);
  }

  limit.addEventListener("input", foresee);
  foresee();
  const press = button("Press on", () => table.act(pressed()), { "data-action": "attack-on" });
  return [
    h("span", { class: "subject" }, table.words(choice.label)),
    h("div", { class: "way" }, armiesField(choice, draft, foresee), help),
    h(
      "div",
      { class: "way" },
      h(
        "span",
        { class: "field" },
        send(table, "Throw once", draft),
        view.stage !== "civil-war" && [press, "for up to", limit, "oil"],
      ),
      odds,
    ),
  ];
}
