// A unit's card: as printed, or with all that affects the unit now.

import { initials } from "../../boards/hex-pieces.js";
import { h } from "../../lib/dom.js";
import { portrait } from "../../lib/portrait.js";
import { seatMark } from "../../lib/seats.js";
import { icon, ICONS } from "./art.js";

/** @type {[Banners.Stat, string, string][]} */
const STATS = [
  ["move", "Move", ICONS.move],
  ["range", "Range", ICONS.range],
  ["power", "Power", ICONS.sword],
  ["defense", "Defense", ICONS.shield],
];
/** @type {Record<string, string>} */
const KINDS = { ability: "Ability", special: "Special attack" };

/** @param {number} amount */
export function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** The conditions that a unit is in. @param {Banners.Unit} unit */
export function conditions({ poisoned, stunned, unsteady, slipping = null }) {
  return [
    poisoned && { kind: "poisoned", title: "Poisoned: rolls a die as its owner's turn ends" },
    stunned && { kind: "stunned", title: "Stunned until the end of its next activation" },
    slipping !== null && { kind: "slipping", title: "Slipping: must slide on in its next turn" },
    unsteady && slipping === null && { kind: "unsteady", title: "Unsteady while on ice" },
  ].flatMap((found) => (found ? [{ ...found, path: ICONS[found.kind] }] : []));
}

/** @param {Pick<Banners.Content, "cards" | "biomes">} content @param {string} name @param {Banners.Unit} [unit] */
export function unitCard(content, name, unit) {
  const card = content.cards[name];
  const biome = content.biomes[card.biome];
  const element = card.element ?? biome.element;
  const stat = (
    /** @type {string} */ title,
    /** @type {string} */ d,
    /** @type {Child} */ value,
    change = 0,
  ) =>
    h(
      "span",
      { class: change > 0 ? "up" : change < 0 && "down" },
      h("b", {}, icon(d), value),
      h("small", {}, title),
    );
  const traits = [biome.name, card.role, card.flying && "flies", element && `${element} attacks`];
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
      h("span", { class: "bb-cost", title: "Cost" }, card.cost),
    ),
    portrait(card.picture),
    h(
      "div",
      { class: "bb-stats" },
      STATS.map(([key, title, d]) => {
        const now = unit?.stats?.[key] ?? card[key];
        return stat(title, d, now, now - card[key]);
      }),
      stat(
        "HP",
        ICONS.hp,
        unit?.wounds ? `${card.hp - unit.wounds}/${card.hp}` : card.hp,
        -(unit?.wounds ?? 0),
      ),
    ),
    card.powers?.map(({ name: title, text, when }) =>
      h(
        "p",
        { class: unit?.used?.includes(title) && "used" },
        h("b", {}, title),
        h("small", {}, ` ${KINDS[when] ?? "Essence"} `),
        text,
      ),
    ),
    unit && present(unit),
  );
}

/** @param {Banners.Unit} unit */
function present(unit) {
  const modifiers = STATS.flatMap(
    ([key, title]) =>
      unit.modifiers?.[key].map(({ name, amount }) => `${name} ${signed(amount)} ${title}`) ?? [],
  );
  const lines = [
    ...conditions(unit).map(({ title }) => title),
    ...(unit.engaged?.length ? ["Engaged"] : []),
    ...modifiers,
  ];
  return (
    lines.length > 0 &&
    h(
      "p",
      { class: "bb-chips" },
      lines.map((line) => h("span", {}, line)),
    )
  );
}
