// Cards: in a hand, where those that can be played are lit, and named in a message.

import { redraw } from "../../boards/territory/redraw.js";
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
    h("b", {}, t(`card.${kind}`), h("span", { class: "vk-size" }, `${armies}×${moves}`)),
    h("span", {}, t("card.armies", { n: armies })),
    h("span", {}, t("card.moves", { n: moves })),
  ];
}

/** @param {Table} table @param {string} id @param {string} holder @param {boolean} isResting */
function card(table, id, holder, isResting) {
  const printed = table.content.box.cards[id];
  const choice = table.state.choices.find(({ action }) => action.type === "play-card" && action.card === id);
  const face = printed.event ? eventFace(table, printed, holder) : movementFace(printed);
  const lines = face.slice(1).flatMap((part) => (part ? [part.textContent] : []));
  const tip = printed.event ? isResting && lines.join("\n") : t(`card.text.${printed.kind}`, printed);
  const attributes = { class: `vk-card ${printed.kind}`, "data-card": id, tip };
  if (choice) return button(face, () => table.act(choice.action), attributes);
  return h("div", { ...attributes, tabindex: isResting && printed.event ? 0 : null }, face);
}

/** @param {Table} table @param {string} faction @returns {string[]} */
function held(table, faction) {
  const { factions, modules } = table.state.view;
  const king = modules.kings?.held[faction];
  return [...factions[faction].hand, ...(king && king !== "hidden" ? [king] : [])];
}

/** On a low screen, a resting hand shows only the names of its cards. @param {Table} table @param {string} faction @param {boolean} isResting */
function hand(table, faction, isResting) {
  const name = table.word(`faction.${faction}`);
  const kind = `panel vk-hand vk-${faction}${isResting ? " resting" : ""}`;
  return h(
    "section",
    { class: kind, "aria-label": t("hand", { faction: name }) },
    h("h2", { class: "vk-row" }, token(faction), name),
    held(table, faction).map((id) => card(table, id, faction, isResting)),
  );
}

/** One's own side's hands, the active one first, and the enemy cards that one has seen. @param {Table} table @param {Element} element */
export function drawHands(table, element) {
  const { view, choices, orders, seat } = table.state;
  const playable = choices.flatMap(({ action }) => action.card ?? []);
  const canPlay = (/** @type {string} */ faction) => held(table, faction).some((id) => playable.includes(id));
  const isOwn = (/** @type {string} */ faction) => view.factions[faction].seat === seat;
  const rank = (/** @type {string} */ faction) =>
    4 * Number(canPlay(faction)) + 2 * Number(isOwn(faction)) + Number(faction === view.active);
  const shown = FACTIONS.filter((faction) => held(table, faction).length);
  shown.sort((one, other) => rank(other) - rank(one));
  const facts = shown.map((faction) => [faction, held(table, faction), isOwn(faction)]);
  redraw(element, [facts, playable, orders], () =>
    shown.map((faction, at) => hand(table, faction, at > 0 && !canPlay(faction))),
  );
}
