// Aiming an ICBM: a silo, a target on the map, and a last word before it flies.

import { offered } from "../../boards/territory/conquest.js";
import { button, dropdown, h } from "../../lib/dom.js";
import { contents, placeName } from "./lookup.js";
import { t } from "./words.js";

export class Aim {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** @type {number | null} */
    this.silo = null;
    /** @type {number | null} */
    this.target = null;
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.active() && !document.querySelector("dialog:modal")) this.from(null);
    });
  }

  active() {
    return this.silo !== null;
  }

  /** An answer to another's ICBM comes from where that will fall. */
  answering() {
    return this.table.state.view.stage === "answer";
  }

  /** @returns {number[]} */
  silos() {
    return [...new Set(offered(this.table, "launch").map(({ action }) => action.source))];
  }

  update() {
    const silos = this.silos();
    if (this.silo !== null && silos.includes(this.silo)) return;
    this.silo = this.answering() ? (silos[0] ?? null) : null;
    this.target = null;
  }

  begin() {
    this.from(this.silos()[0]);
    scrollTo(0, 0); // on a phone, the button may be far below the map
  }

  /** @param {number | null} silo */
  from(silo) {
    if (!this.answering()) this.silo = silo;
    this.target = null;
    this.table.cancel();
  }

  /** @param {number} target */
  at(target) {
    this.target = target === this.target ? null : target;
    this.table.cancel();
    if (this.target !== null)
      /** @type {HTMLElement | null} */ (document.querySelector(".strike-order .primary"))?.focus();
  }

  /** What the board lights up. */
  places() {
    const launches = offered(this.table, "launch").filter(({ action }) => action.source === this.silo);
    return {
      picked: [this.silo, this.target].filter((id) => id !== null),
      next: launches.map(({ action }) => action.target),
    };
  }

  controls() {
    /** @type {[string, string][]} */
    const names = this.silos().map((id) => [String(id), placeName(this.table, id)]);
    const silo =
      names.length > 1
        ? dropdown(t("launch.from"), names, String(this.silo), (id) => this.from(Number(id)))
        : h("b", {}, names[0][1]);
    return [
      this.target === null
        ? h("span", { class: "aiming" }, t.parts("launch.aim", { silo }))
        : this.order({ type: "launch", source: this.silo, target: this.target }),
      !this.answering() && button(t("launch.cancel"), () => this.from(null), { class: "stand-down" }),
    ];
  }

  /** What the strike will do, and the button. @param {Action} launch */
  order(launch) {
    const { table } = this;
    const { view } = table.state;
    const { target } = launch;
    const { guests, arsenals } = contents(view, target);
    const place = placeName(table, target);
    const armies = guests.reduce((sum, guest) => sum + guest.armies, view.armies[target]);
    const answers = arsenals.find(({ seat }) => seat === view.owners[target])?.icbms;
    const lost = new Set([...view.ruins, ...view.flying, target]).size;
    const fire = () => {
      this.target = null;
      if (!this.answering()) this.silo = null;
      table.act(launch);
    };
    const warnings = [
      t("launch.effect", { place, n: armies }),
      answers && t("launch.answer", { n: answers }),
      lost >= view.doomsday && t("launch.last"),
    ];
    const warning = h("p", { id: "strike-warning" }, warnings.filter(Boolean).join(" "));
    const attributes = { class: "primary", "data-action": "launch", "aria-describedby": warning.id };
    return h(
      "div",
      { class: "strike-order" },
      warning,
      button(t("launch.fire", { place }), fire, attributes),
    );
  }
}
