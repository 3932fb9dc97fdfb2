// A unit's card, as printed or with all that affects the unit now; and the die.

import { cardNumbers, symbolDie } from "../../boards/hex/cards.js";
import { initials } from "../../boards/hex/pieces.js";
import { h } from "../../lib/dom.js";
import { portrait } from "../../lib/portrait.js";
import { seatMark } from "../../lib/seats.js";
import { icon, ICONS } from "./art.js";
import { t } from "./words.js";

/** @type {[Banners.Stat, string][]} */
const STATS = [
  ["move", ICONS.move],
  ["range", ICONS.range],
  ["power", ICONS.sword],
  ["defense", ICONS.shield],
];

/** @param {string} face @param {string} wanted The symbol that counts in this roll. Others are pale. */
export function die(face, wanted = face) {
  const counts = face === wanted && face !== "blank";
  return symbolDie(t(`face.${face}`), ICONS[face], counts ? (face === "sword" ? "hit" : "block") : "");
}

/** A text of the standard pack in the page's language. Any other stays as written. @param {Table | undefined} table @param {string} text */
export function translated(table, text) {
  const key = `standard.${text}`;
  return !table || table.word(key) === key ? text : table.word(key);
}

/** Such as "In water −1". @param {Table | undefined} table @param {Banners.Modifier} modifier */
export function modifierText(table, { name, amount }) {
  return `${translated(table, name)} ${amount < 0 ? "−" : "+"}${Math.abs(amount)}`;
}

/** The conditions that have a badge on the board. @param {Pick<Banners.Content, "goals">} content @param {Banners.Unit} unit */
export function conditions({ goals }, { card, poisoned, stunned, unsteady, slipping = null }) {
  const states = {
    poisoned,
    stunned,
    slipping: slipping !== null,
    unsteady: unsteady && slipping === null,
    leader: goals.some((goal) => goal.unit === card),
  };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? state : []));
}

/**
 * @param {Pick<Banners.Content, "cards" | "biomes">} content @param {string} name
 * @param {Table} [table] Without it, all is shown as written. @param {Banners.Unit} [unit]
 */
export function unitCard(content, name, table, unit) {
  const card = content.cards[name];
  const biome = content.biomes[card.biome];
  const element = card.element ?? biome.element;
  const traits = [
    translated(table, biome.name),
    card.role && translated(table, card.role),
    card.flying && t("card.flies"),
    element && t("card.element", { element: translated(table, element) }),
  ];
  return h(
    "div",
    { class: "bb-card", style: { "--biome": biome.colour ?? "#888" } },
    h(
      "header",
      {},
      h("span", { class: "bb-emblem" }, card.emblem ? icon(card.emblem) : initials(card.name)),
      h(
        "span",
        {},
        h("h3", {}, unit && seatMark(unit.seat), card.name),
        h("small", {}, traits.filter(Boolean).join(" · ")),
      ),
      h("span", { class: "bb-cost", tip: t("tip.cost") }, card.cost),
    ),
    portrait(card.picture),
    numbers(card, table, unit),
    card.powers?.map(({ name: title, text, when }) => {
      const kind = ["ability", "special"].includes(when) ? when : "essence";
      return h(
        "p",
        { class: unit?.used?.includes(title) && "used" },
        h("b", {}, title),
        h("small", { tip: t(`kind.${kind}.tip`) }, ` ${t(`kind.${kind}`)} `),
        translated(table, text),
      );
    }),
    table && unit && present(table, unit),
  );
}

/** @param {Banners.Card} card @param {Table} [table] @param {Banners.Unit} [unit] */
function numbers(card, table, unit) {
  const stats = STATS.map(([key, d]) => {
    const now = unit?.stats?.[key] ?? card[key];
    const terms = unit?.modifiers?.[key].map((modifier) => modifierText(table, modifier)) ?? [];
    if (terms.length) terms.unshift(t("tip.printed", { n: card[key] }));
    const tip = [t(`tip.${key}`), ...terms].join("\n");
    return { value: [icon(d), now], name: t(`stat.${key}`), tip, change: now - card[key] };
  });
  const wounds = unit?.wounds ?? 0;
  const life = [icon(ICONS.hp), wounds ? `${card.hp - wounds}/${card.hp}` : card.hp];
  return cardNumbers([...stats, { value: life, name: t("stat.hp"), tip: t("tip.hp"), change: -wounds }]);
}

/** @param {Table} table @param {Banners.Unit} unit */
function present(table, unit) {
  const states = [...conditions(table.content, unit), ...(unit.engaged?.length ? ["engaged"] : [])];
  // A state's own chip already says what it takes away.
  const modifiers = STATS.flatMap(([key]) =>
    (unit.modifiers?.[key] ?? [])
      .filter(({ name }) => !states.includes(name.toLowerCase()))
      .map((modifier) => `${modifierText(table, modifier)} ${t(`stat.${key}`)}`),
  );
  const chips = [
    ...states.map((state) => h("span", {}, h("b", {}, t(`state.${state}`)), " ", t(`state.${state}.tip`))),
    ...modifiers.map((text) => h("span", {}, text)),
  ];
  return chips.length > 0 && h("p", { class: "bb-chips" }, chips);
}
