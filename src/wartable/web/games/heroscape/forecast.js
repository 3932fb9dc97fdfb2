// What the server foresees of a move or an attack, in words.

import { counted, h, percent } from "../../lib/dom.js";
import { oddsButton } from "../../odds/in-play.js";

/** @param {{dice: number, reasons: [string, number][]}} roll @param {Table} table */
function dice({ dice, reasons }, table) {
  const named = reasons.map(([reason, count], index) => {
    const power = table.word(`power.${reason}`);
    const name = power === `power.${reason}` ? table.word(`glyph.${reason}`) : power;
    return `${name} ${count < 0 ? "−" : index ? "+" : ""}${Math.abs(count)}`;
  });
  return [h("b", {}, counted(dice, "die", "dice")), named.length > 0 && ` (${named.join(", ")})`];
}

/** @param {any} odds @param {Table} table @param {Action} action */
export function attackForecast(odds, table, action) {
  return [
    h("span", {}, dice(odds.attack, table), " against ", dice(odds.defence, table)),
    h(
      "span",
      { class: "hs-odds" },
      odds.wound > odds.destroy + 1e-9 && `Wounds ${percent(odds.wound)} · `,
      `Destroys ${percent(odds.destroy)}`,
      odds.counter > 0 && h("span", { class: "failure" }, ` · Counter strike ${percent(odds.counter)}`),
      " ",
      oddsButton(table, () => action),
    ),
  ];
}

/** @param {{kind: string, value: number}} hazard */
export function hazardName({ kind, value }) {
  if (kind === "fall") return `Fall: ${counted(value, "die", "dice")}`;
  return { swipe: "Strike for leaving: 1 die", lava: "Molten lava" }[kind] ?? "Extreme fall";
}

/** @param {any} route */
export function moveForecast({ hazards }) {
  return h(
    "span",
    { class: hazards.length > 0 && "failure" },
    hazards.map(hazardName).join(" · ") || "A safe move",
  );
}
