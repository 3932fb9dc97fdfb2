// Cards: in a hand, where those that can be played are lit, and named in a message.

import { button, capitalised, h } from "../../lib/dom.js";
import { ALLIES, ENEMY, FACTIONS, token } from "./pieces.js";
import { t } from "./words.js";

/** The factions that a card's text speaks of: its holder's two, and then the enemy's. */
const ROLES = ["elite", "common", "champions", "foes"];

/** @param {Table} table @param {string} name An Event, a Relic or a Holy Site. @param {string} holder */
function printedText(table, name, holder) {
  const side = ALLIES.vikings.includes(holder) ? "vikings" : "english";
  const factions = [...ALLIES[side], ...ALLIES[ENEMY[side]]];
  return table
    .word(`card.${name}.text`)
    .replace(/{(\w+)}/g, (_, role) => table.word(`faction.${factions[ROLES.indexOf(role)]}`));
}

/** What messages call a card. @param {any} card */
export function title({ event, kind, armies, moves }) {
  return event ?? `${capitalised(kind)} ${armies}×${moves}`;
}

/** What the card or tile of that name does, if the catalogue or the box says. @param {Table} table @param {string} name */
function meaning(table, name) {
  const { cards } = table.content.box;
  const ids = Object.keys(cards).filter((id) => title(cards[id]) === name);
  const first = cards[ids[0]];
  if (first && !first.event) return t(`card.text.${first.kind}`, first);
  const has = (/** @type {string} */ key) => table.word(key) !== key;
  if (!has(`card.${name}.text`)) return has(`effect.${name}`) ? table.word(`effect.${name}`) : null;
  const { factions } = table.state.view;
  const holder = FACTIONS.find((faction) => ids.some((id) => factions[faction].hand.includes(id)));
  return printedText(table, name, holder ?? first?.deck);
}

/** A name that explains itself: when pointed at, and in full on a button. @param {string} name @param {string | null} text */
export function explained(name, text) {
  return h("span", { class: "vk-named", tip: text }, h("b", {}, name), text && h("small", {}, text));
}

/** @param {Table} table @param {string} name @param {string} text */
export function cardName(table, name, text) {
  return explained(text, meaning(table, name));
}

/** @param {Table} table @param {any} card @param {string} holder */
function eventFace(table, { event, deck, turn = "own", phase }, holder) {
  const { orders, seat, view } = table.state;
  const isPassed =
    view.factions[holder].seat === seat &&
    ((turn === "enemy" && orders["pass-out-of-turn"]) ||
      (orders["pass-events"] && (turn === "enemy" || phase === "battle")));
  return [
    h("b", {}, deck === "king" && token("crown"), table.word(`card.${event}`)),
    h("span", {}, printedText(table, event, holder)),
    h("small", {}, t("card.time", { turn: t(`turn.${turn}`), phase: t(`phase.${phase}`) })),
    isPassed && h("small", { class: "vk-passed" }, t("card.passed")),
  ];
}

/** @param {any} card */
function movementFace({ kind, armies, moves }) {
  return [
    h("b", {}, t(`card.${kind}`)),
    h("span", {}, t("card.armies", { n: armies })),
    h("span", {}, t("card.moves", { n: moves })),
  ];
}

/** @param {Table} table @param {string} id @param {string} holder */
function card(table, id, holder) {
  const printed = table.content.box.cards[id];
  const choice = table.state.choices.find(({ action }) => action.type === "play-card" && action.card === id);
  const face = printed.event ? eventFace(table, printed, holder) : movementFace(printed);
  const tip = !printed.event && t(`card.text.${printed.kind}`, printed);
  const attributes = { class: `vk-card ${printed.kind}`, "data-card": id, tip };
  return choice ? button(face, () => table.act(choice.action), attributes) : h("div", attributes, face);
}

/** One's own side's hands, the active one first, and the enemy cards that one has seen. @param {Table} table */
export function hands(table) {
  const { factions, modules, active } = table.state.view;
  const isPlayable = (/** @type {string} */ faction) =>
    table.state.choices.some(({ action }) => factions[faction].hand.includes(action.card));
  const rank = (/** @type {string} */ faction) =>
    4 * Number(isPlayable(faction)) +
    2 * Number(factions[faction].seat === table.state.seat) +
    Number(faction === active);
  return FACTIONS.toSorted((one, other) => rank(other) - rank(one)).map((faction) => {
    const king = modules.kings?.held[faction];
    const cards = [...factions[faction].hand, ...(king && king !== "hidden" ? [king] : [])];
    const name = table.word(`faction.${faction}`);
    return (
      cards.length > 0 &&
      h(
        "section",
        { class: `panel vk-hand vk-${faction}`, "aria-label": t("hand", { faction: name }) },
        h("h2", { class: "vk-row" }, token(faction), name),
        cards.map((id) => card(table, id, faction)),
      )
    );
  });
}
