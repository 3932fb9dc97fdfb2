// The battle being fought, or the last one: both armies, every roll, and each effect that changed it.

import { button, fill, h } from "../../lib/dom.js";
import { leaderName, shireName } from "./names.js";
import { battleDie, dieFace, ENEMY, faceLines, token, unitTip } from "./pieces.js";
import { t } from "./words.js";

/** @typedef {{what: string, side: string | null, name?: string, dice?: string[][]}} Line */

export class BattleView {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.title = h("h2");
    // Under a small map it folds to its title.
    this.fold = button("", () => this.unfold(this.fold.ariaExpanded !== "true"), {
      class: "quiet vk-fold",
      "aria-label": t("battle.details"),
    });
    this.armies = h("div", { class: "vk-armies" });
    this.story = h("ol", { tabindex: 0, "aria-label": t("battle.story") });
    this.element = h(
      "section",
      { class: "vk-battle", "aria-label": t("battle") },
      h("header", {}, this.title, this.fold),
      h("div", { class: "vk-course" }, this.armies, this.story),
    );
    this.drawn = "";
    this.wasDue = false;
    this.unfold(false);
    new ResizeObserver(() => this.showLatest()).observe(this.story);
  }

  /** @param {boolean} open */
  unfold(open) {
    this.fold.ariaExpanded = String(open);
  }

  showLatest() {
    if (!this.element.classList.contains("none")) this.story.scrollTop = this.story.scrollHeight;
  }

  /** @param {Record<string, number>} dice */
  nextRoll(dice) {
    const kinds = Object.entries(dice);
    const named = kinds.map(([kind, n]) => `${n} × ${this.table.word(`unit.${kind}`)}`);
    const tip = t("battle.dice", { dice: named.join(", ") });
    const blanks = kinds.map(([kind, length]) => Array.from({ length }, () => dieFace(kind, "blank")));
    return (
      kinds.length > 0 && h("span", { class: "vk-row vk-next", role: "img", "aria-label": tip, tip }, blanks)
    );
  }

  /** @param {string} side @param {any} battle @param {Record<string, number>} present @param {string[]} signs */
  army(side, battle, present, signs) {
    const { table } = this;
    /** @type {string[]} */
    const leaders = battle.leaders;
    const units = Object.entries(present).map(([kind, count]) => {
      const label = t(`units.${kind}`, { n: count });
      return token(kind, { count, label, tip: unitTip(table, kind) });
    });
    const saved = signs.map((sign) =>
      h("span", { class: `vk-sign ${sign}`, tip: t(`sign.${sign}`) }, table.word(`sign.${sign}`)),
    );
    return h(
      "div",
      { class: `vk-army ${side}` },
      h("b", {}, table.word(`side.${side}`)),
      h("small", {}, t(side === battle.attacker ? "battle.attacking" : "battle.defending")),
      leaders
        .filter((leader) => (leader === "alfred") === (side === "english"))
        .map((leader) => h("i", {}, leaderName(table, leader))),
      units.length
        ? h("span", { class: "vk-row" }, units)
        : h("small", { class: "vk-row" }, t("battle.gone")),
      this.nextRoll(battle.dice?.[side] ?? {}),
      saved.length > 0 && h("span", { class: "vk-row" }, saved),
    );
  }

  /** Losses of one fate that follow each other share a line. @param {Line[]} lines */
  told(lines) {
    const { table } = this;
    /** @type {Line[][]} */
    const groups = [];
    for (const line of lines) {
      const last = groups.at(-1);
      if (last?.[0].what === line.what && !["roll", "effect"].includes(line.what)) last.push(line);
      else groups.push([line]);
    }
    return groups.map((group) => {
      const [{ what, side, name = "", dice = [] }] = group;
      if (what === "effect") return h("li", { class: "vk-effect" }, table.word(`effect.${name}`));
      if (what === "roll") {
        const roller = table.word(name === "raven-banner" ? `card.${name}` : `side.${side}`);
        const faces = dice.map((die) => battleDie(table, die));
        return h("li", { class: "vk-roll" }, h("span", {}, roller), faces);
      }
      const units = group.map(({ name = "" }) => token(name, { label: table.word(`unit.${name}`) }));
      return h("li", { class: "vk-losses" }, h("span", {}, t(`fate.${what}`)), units);
    });
  }

  /** It opens for a battle, and stays open for the decision that follows. @param {GameEvent[]} fresh */
  follow(fresh) {
    const { view, choices } = this.table.state;
    const hasEnded = choices.length > 0 && fresh.some(({ key }) => key === "event.battle-won");
    const isDue = Boolean(view.battle) || hasEnded;
    if (isDue !== this.wasDue) this.unfold(isDue);
    this.wasDue = isDue;
  }

  /** @param {any} view */
  draw({ battle, report, modules }) {
    const shown = battle ?? report;
    if (this.drawn === (this.drawn = JSON.stringify([shown, modules.runes]))) return;
    this.element.classList.toggle("live", Boolean(battle));
    this.element.classList.toggle("none", !shown);
    if (!shown) {
      fill(this.title, t("battle.none"));
      fill(this.armies);
      return fill(
        this.story,
        h("li", { class: "vk-primer" }, h("small", {}, t("battle.primer")), faceLines()),
      );
    }
    /** @type {Record<string, Record<string, number>>} */
    const present = battle?.fighters ?? { vikings: {}, english: {} };
    if (!battle) for (const [side, kind, number] of report.survivors) present[side][kind] = number;
    const place = shireName(this.table, shown.shire);
    fill(this.title, t(battle ? "battle.live" : `battle.won.${report.winner ?? "nobody"}`, { place }));
    fill(
      this.armies,
      [shown.attacker, ENEMY[shown.attacker]].map((side) =>
        this.army(side, shown, present[side], modules.runes?.[side] ?? []),
      ),
    );
    fill(this.story, this.told(shown.lines));
    this.showLatest();
  }
}
