// What the screens of the conquest games share: placing, attacking, and the figures under a player's name.

import { h } from "../../lib/dom.js";
import { attackDetails, Placing } from "../territory-actions.js";
import { t } from "./words.js";

/** @param {Table} table @param {string} type */
export function offered(table, type) {
  return table.state.choices.filter(({ action }) => action.type === type);
}

/** The hooks of a `GameScreen` that are the same in each. @param {Table} table @param {import("../territory.js").TerritoryBoard} board */
export function conquest(table, board) {
  const placing = new Placing(table);
  const hooks = {
    board: board.element,
    /** @param {Picking} picking */
    select(picking) {
      const { battle } = table.state.view;
      const watching = battle && !picking.next.length;
      board.select(watching ? { picked: [battle.source, battle.target], next: [] } : picking);
    },
    point: (/** @type {Place | null} */ place) => board.point(place),
    instant: (/** @type {Choice} */ choice) => placing.instant(choice),
    repeats: (/** @type {Action} */ action) => action.type === "attack",
    details: (/** @type {Choice} */ choice) =>
      choice.action.type === "attack" ? attackDetails(table, choice) : null,
  };
  return { placing, hooks };
}

/** A row of figures, each of which explains itself. @param {[string, string][]} figures Their texts and tips. */
export function tally(figures) {
  const spans = figures.map(([text, tip]) => h("span", { tip }, text));
  // One tab stop a player: the last figure is the one that is made of others.
  spans.at(-1)?.setAttribute("tabindex", "0");
  return h("small", { class: "tally" }, spans);
}

/** What a player's reinforcements are made of. @param {World} world @param {number} income @param {number} territories @param {number[]} regions Those held whole. */
export function incomeTip(world, income, territories, regions) {
  const whole = regions.map((region) => world.regions[region]);
  const levy = whole.reduce((rest, { bonus }) => rest - bonus, income);
  return [
    t("income", { n: income }),
    t("income.territories", { levy, n: territories }),
    ...whole.map(({ name, bonus }) => t("income.region", { name, bonus })),
  ].join("\n");
}
