// What a move, an attack or an Ability would lead to: in words, and drawn on the board.

import { h, percent } from "../../lib/dom.js";
import { modifierText, translated } from "./cards.js";
import { spacesOf } from "./field.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/hex/overlays.js").HexOverlay} HexOverlay */

/** @param {Child[]} children */
const line = (...children) => h("div", {}, children);

/** @param {Banners.Chances} chances */
function odds({ wounds, defeat }) {
  const bars = wounds.map((chance, n) => {
    const fatal = defeat > 0 && n === wounds.length - 1;
    return h(
      "span",
      { class: fatal && "defeat", style: { "--full": `${100 * chance}%` }, tip: t("odds.tip") },
      h("b", {}, percent(chance)),
      fatal ? t("odds.defeat") : n ? t("odds.wounds", { n }) : t("odds.unhurt"),
    );
  });
  return h("div", { class: "bb-odds" }, bars);
}

/** Such as "Power 2 (3, In water −1)". @param {Table} table @param {Banners.Stat} stat @param {Banners.Pool} pool */
function sum(table, stat, { base, modifiers, dice }) {
  const terms = [base, ...modifiers.map((modifier) => modifierText(table, modifier))];
  const total = h("b", { tip: t(`tip.${stat}`) }, `${t(`stat.${stat}`)} ${dice}`);
  return [total, modifiers.length > 0 && ` (${terms.join(", ")})`];
}

/** @param {Table} table @param {Banners.Push} push */
function pushed({ content }, { to, slipping, dice }) {
  const hex = spacesOf(content)[to].name;
  return [
    line(slipping === null ? t("push.plain", { hex }) : t("push.slipping", { hex })),
    dice > 0 && line(t("push.fall", { n: dice })),
  ];
}

/** The card of the unit on a hex. @param {Table} table @param {number} space @returns {Banners.Card} */
export function cardAt({ content, state }, space) {
  return content.cards[state.view.units.find((/** @type {Banners.Unit} */ { at }) => at === space).card];
}

/** @param {Table} table @param {Action} use */
export function abilityText(table, { source, ability }) {
  return translated(table, cardAt(table, source).powers?.find(({ name }) => name === ability)?.text ?? "");
}

/** @param {Table} table @param {Banners.Option} option @returns {Child} */
export function inWords(table, option) {
  if ("path" in option) {
    const { notes, wounds, path, slides, targets } = option;
    const n = path.length - 1;
    const length = slides.length ? t("move.slide", { n, slides: slides.length }) : t("move.length", { n });
    return [
      line(length, targets.length > 0 && ` · ${t("move.targets", { n: targets.length })}`),
      line(notes.join(" · ")),
      wounds.length > 1 && odds(option),
    ];
  }
  if (!("why" in option))
    return [line(abilityText(table, option.action)), option.pushes.map((push) => pushed(table, push))];
  const { why, action, element, power, defense, pushes } = option;
  if (why) return h("div", { class: "failure" }, action.special && `${action.special}: `, why);
  const pools = {
    power: sum(table, "power", power),
    defense: sum(table, "defense", defense),
    element: element && translated(table, element),
  };
  return [
    line(t.parts(element ? "pools.element" : "pools", pools)),
    pushes.map((push) => pushed(table, push)),
    odds(option),
  ];
}

/** @param {number} space @param {number | null} direction @returns {HexOverlay[]} */
export function slideArrow(space, direction) {
  return direction === null ? [] : [{ kind: "arrow", space, direction }];
}

/** @param {Banners.Option} option @param {number} from The hex of the unit in hand. @returns {HexOverlay[]} */
export function onBoard(option, from) {
  /** @type {HexOverlay[]} */
  const drawn = [];
  if ("path" in option) {
    const end = option.action.to;
    drawn.push({ kind: "path", spaces: option.path }, ...slideArrow(end, option.slipping));
    for (const spaces of option.slides) drawn.push({ kind: "path", spaces, class: "slide" });
    for (const space of option.targets) drawn.push({ kind: "tag", space, text: t("tag.target") });
    for (const { kind, at, dice, enemy } of option.hazards) {
      const text = t(`tag.${kind}`, { n: dice });
      drawn.push({ kind: "tag", space: enemy < 0 ? at : enemy, text, class: "bad" });
    }
    return drawn;
  }
  if ("why" in option) drawn.push({ kind: "sight", from, to: option.action.target, blocked: option.blocked });
  for (const space of ("why" in option && option.also) || [])
    drawn.push({ kind: "tag", space, text: t("tag.also"), class: "bad" });
  for (const push of option.pushes ?? []) {
    drawn.push(
      { kind: "path", spaces: [push.from, push.to], class: "slide" },
      ...slideArrow(push.to, push.slipping),
    );
  }
  return drawn;
}
