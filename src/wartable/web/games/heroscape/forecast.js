// What the server foresees of a move or an attack, in words.

import { between } from "../../boards/hex/cards.js";
import { h, percent } from "../../lib/dom.js";
import { oddsButton } from "../../odds/in-play.js";
import { optional } from "./cards.js";
import { t } from "./words.js";

/** Dice with only one reason need no sum. @param {{dice: number, reasons: [string, number][]}} roll @param {Table} table */
function dice({ dice, reasons }, table) {
  const terms = reasons.map(([reason, count], index) => {
    const name = optional(table, `power.${reason}`) ?? table.word(`glyph.${reason}`);
    const tip = optional(table, `power-text.${reason}`) ?? optional(table, `glyph-text.${reason}`);
    return { tip, text: `${name} ${count < 0 ? "−" : index ? "+" : ""}${Math.abs(count)}` };
  });
  const total = t("odds.dice", { n: dice });
  if (terms.length < 2) return h("b", { class: "hs-roll", tip: terms[0]?.tip }, total);
  const named = terms.map(({ tip, text }) => h("span", { tip }, text));
  return h("span", { class: "hs-roll" }, h("b", {}, total), " (", between(named, ", "), ")");
}

/** @param {any} odds @param {Table} table @param {Action} action */
export function attackForecast(odds, table, action) {
  const chance = (/** @type {string} */ kind) =>
    h(
      "span",
      { class: kind === "counter" && "failure", tip: t(`odds.${kind}.tip`) },
      t(`odds.${kind}`, { chance: percent(odds[kind]) }),
    );
  const chances = [
    odds.wound > odds.destroy + 1e-9 && chance("wound"),
    (odds.destroy > 0 || !odds.wound) && chance("destroy"),
    odds.counter > 0 && chance("counter"),
  ];
  return [
    h(
      "span",
      {},
      t.parts("odds.against", { attack: dice(odds.attack, table), defence: dice(odds.defence, table) }),
    ),
    h(
      "span",
      { class: "hs-odds" },
      between(chances, " · "),
      " ",
      oddsButton(table, () => action),
    ),
  ];
}

/** @param {{kind: string, value: number}} hazard */
export function hazardName({ kind, value }) {
  return t(`hazard.${kind}`, { n: value });
}

/** @param {any} route */
export function moveForecast({ hazards }) {
  return h(
    "span",
    { class: hazards.length > 0 && "failure" },
    hazards.map(hazardName).join(" · ") || t("hazard.none"),
  );
}
