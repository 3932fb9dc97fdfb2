// The bar's controls for an army on the move: how many of each faction go, and the forecast of a battle.

import { button, decimal, explain, fill, h } from "../../lib/dom.js";
import { survivorsButton } from "../../odds/in-play.js";
import { sureness, winChance } from "../../odds/report.js";
import { leaderName } from "./names.js";
import { party, steppers } from "./party.js";
import { t } from "./words.js";

export class Marching {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** @type {any} */
    this.army = null;
    this.going = [0, 0];
  }

  /** @param {any} army The one that has been taken up, if any. */
  reset(army) {
    if (JSON.stringify(army) !== JSON.stringify(this.army)) this.going = [...(army?.usual ?? [0, 0])];
    this.army = army;
  }

  /** @param {Action} action */
  isPeaceful(action) {
    return !this.army.hostile.includes(action.shire);
  }

  /** The march with the units that the player has set. @param {Action} action */
  ordered(action) {
    const [elite, common] = this.going;
    return action.type === "march" ? { ...action, amount: elite + common, elite } : action;
  }

  controls() {
    const { choices } = this.table.state;
    const amounts = choices.find(({ action }) => action.type === "march")?.amounts;
    if (!amounts || amounts[0] === amounts[1]) return null;
    return steppers(this.table, this.going, this.army.troops, () => this.table.refresh());
  }

  /** @param {Action} order @param {string} [whose] */
  forecast(order, whose) {
    const odds = h("small", { class: "odds vk-forecast", role: "status" });
    this.table.preview(order).then((forecast) => {
      if (!forecast) return odds.remove();
      const chance = h("b", { class: "conquest" }, winChance(forecast));
      const [vikings, english] = [forecast.losses.vikings, forecast.losses.english].map((n) => decimal(n));
      explain(odds, t("forecast.tip", { sureness: sureness(forecast) }));
      fill(
        odds,
        whose && `${whose}: `,
        t.parts("forecast", { chance, vikings, english }),
        " ",
        survivorsButton(forecast),
      );
    });
    return odds;
  }

  /** Where two invaders may land in the picked shire, each has a forecast. @param {Picking} picking */
  rivalLandings({ picked, chosen, candidates }) {
    const landings =
      picked.length && !chosen ? candidates.filter(({ action }) => action.type === "invade") : [];
    return landings.map(({ action }) => this.forecast(action, leaderName(this.table, action.leader)));
  }

  /** @param {Choice} choice */
  details(choice) {
    const { action, label } = choice;
    if (action.type === "shift" || action.type === "join") return party(this.table, choice);
    if (action.type !== "march" && action.type !== "invade") return null;
    const order = this.ordered(action);
    return [
      button(this.table.words(label), () => this.table.act(order), {
        class: "primary",
        "data-action": action.type,
      }),
      this.forecast(order),
    ];
  }
}
