// Giving orders. A unit is picked up and tried out freely: it is activated only when an order is confirmed.

import { orderOption } from "../../boards/hex/option.js";
import { button, h } from "../../lib/dom.js";
import { abilityText, cardAt, inWords, onBoard, slideArrow } from "./forecast.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/hex.js").HexBoard} HexBoard */
/** @typedef {import("../../boards/hex/overlays.js").HexOverlay} HexOverlay */

/** @type {Banners.Outlook} */
const NOTHING = { moves: [], attacks: [], uses: [] };
/** The options that the board's corner has room for. */
const NOTED = 2;

const possible = (/** @type {Banners.Option} */ option) => !("why" in option && option.why);
const sameAbility = (/** @type {Action} */ one, /** @type {Action} */ other) =>
  one.source === other.source && one.ability === other.ability;

export class Orders {
  /** @param {Table} table @param {HexBoard} board */
  constructor(table, board) {
    this.table = table;
    this.board = board;
    /** @type {Action | null} The activation of the unit that is picked up. */
    this.picked = null;
    /** @type {Action | null} A use of the Ability that is being aimed. */
    this.ability = null;
    /** @type {number | null} The hex whose options wait in the bar. */
    this.aim = null;
    /** @type {number | null} */
    this.hovered = null;
    /** @type {Banners.Option | null} The option in the bar that is pointed at. */
    this.pointed = null;
    this.outlook = NOTHING;
    this.loading = Promise.resolve();
    /** @type {string | null} */
    this.moment = null;
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog")) this.back();
    });
  }

  /** @returns {Banners.Unit[]} */
  units() {
    return this.table.state.view.units;
  }

  /** The unit in hand: the one that is picked up, or else the active one. @returns {number | null} */
  unit() {
    const { picked } = this;
    return picked ? this.units().findIndex(({ at }) => at === picked.at) : this.table.state.view.active;
  }

  /** Whether an order is half given. */
  get isBusy() {
    return this.aim !== null || Boolean(this.ability ?? this.picked);
  }

  activations() {
    return this.table.state.choices.map(({ action }) => action).filter(({ type }) => type === "activate");
  }

  update() {
    const { prompt, seat, choices } = this.table.state;
    // Under one prompt the choices grow when a player leaves a guided game.
    const moment = `${seat} ${prompt.id} ${choices.length}`;
    if (moment !== this.moment) this.pickUp(null);
    this.moment = moment;
  }

  /** @param {Action | null} activation */
  pickUp(activation) {
    this.picked = activation;
    this.ability = this.aim = this.pointed = null;
    this.outlook = NOTHING;
    const { choices, view } = this.table.state;
    const asked = activation ?? choices.findLast(({ action }) => action.type !== "activate")?.action;
    if (!asked || view.stage !== "command") return;
    const loading = this.table.preview(asked).then((outlook) => {
      if (loading !== this.loading) return;
      this.outlook = outlook ?? NOTHING;
      this.table.refresh();
    });
    this.loading = loading;
  }

  /** Take back the last step of choosing. */
  back() {
    if (this.aim !== null) this.aim = this.pointed = null;
    else if (this.ability) this.ability = null;
    else if (this.picked) this.pickUp(null);
    this.table.refresh();
  }

  /** What can be done at a hex; or, if nothing can, the attacks on it that are ruled out. @param {number} space */
  options(space) {
    const { ability, outlook } = this;
    if (ability)
      return outlook.uses.filter(({ action }) => sameAbility(action, ability) && action.target === space);
    /** @type {Banners.Option[]} */
    const all = [...outlook.moves, ...outlook.attacks].filter(
      ({ action }) => (action.to ?? action.target) === space,
    );
    return all.some(possible) ? all.filter(possible) : all;
  }

  /** @param {number} space */
  async click(space) {
    await this.loading;
    const options = this.options(space);
    const activation = this.activations().find(({ at }) => at === space);
    if (this.aim === space && options.length === 1 && possible(options[0]))
      return this.commit(options[0].action);
    this.table.cancel();
    this.pointed = null;
    if (options.length) this.aim = space;
    else if (this.ability) this.ability = this.aim = null;
    else if (activation && activation.at !== this.picked?.at) this.pickUp(activation);
    else if (this.picked?.at === space) this.pickUp(null);
    else if (this.picked) this.aim = space;
    else this.table.why([space]);
    this.table.refresh();
  }

  /** @param {Action} action */
  async commit(action) {
    if (!this.picked || (await this.table.act(this.picked))) await this.table.act(action);
  }

  /** The hex of a scene's last move, once a click there would give that order. @param {Record<string, any>[]} moves */
  goal(moves) {
    const { type, to, target } = moves.at(-1) ?? {};
    return (type === "use") === Boolean(this.ability) ? (to ?? target) : undefined;
  }

  /** @param {number | null} space */
  hover(space) {
    this.hovered = space;
    this.draw();
  }

  /** For the board's corner. @param {number} space */
  forecast(space) {
    const titled = (/** @type {Banners.Option} */ option) =>
      h(
        "div",
        { class: "bb-forecast" },
        option.label && h("b", {}, option.label),
        inWords(this.table, option),
      );
    const options = space === this.aim ? [] : this.options(space);
    const more = options.length - NOTED;
    return [options.slice(0, NOTED).map(titled), more > 0 && h("small", {}, t("order.more", { n: more }))];
  }

  /** @param {Place[]} advised The places of a hint. */
  show(advised) {
    /** @type {Map<number, string>} */
    const lit = new Map();
    const { ability, outlook, picked, aim } = this;
    if (picked) lit.set(picked.at, "picked");
    if (ability) {
      for (const { action } of outlook.uses) if (sameAbility(action, ability)) lit.set(action.target, "aid");
    } else {
      if (!picked) for (const { at } of this.activations()) lit.set(at, "ready");
      for (const { action, risky } of outlook.moves)
        if (!action.path.length) lit.set(action.to, risky ? "risky" : "reach");
      for (const { action } of outlook.attacks.filter(possible)) lit.set(action.target, "target");
    }
    if (aim !== null && this.options(aim).some(possible)) lit.set(aim, "picked");
    for (const place of advised) lit.set(Number(place), "picked");
    if (!this.isBusy) this.board.voice.hush();
    this.board.highlight(lit);
    this.board.pointer.describe();
    this.draw();
  }

  draw() {
    const drawn = this.units().flatMap(({ at, slipping = null }) =>
      at === null ? [] : slideArrow(at, slipping),
    );
    const from = this.units()[this.unit() ?? -1]?.at ?? 0;
    const [option] = this.pointed ? [this.pointed] : this.options(this.aim ?? this.hovered ?? -1);
    this.board.overlays.show([...drawn, ...(option ? onBoard(option, from) : []), ...this.choiceTags()]);
  }

  /** One tag for each way of getting by a friend, where the shortest such move ends. @returns {HexOverlay[]} */
  choiceTags() {
    /** @type {Map<string, HexOverlay>} */
    const tags = new Map();
    const taken = this.units().map(({ at }) => at);
    const moves = this.ability ? [] : this.outlook.moves.filter(({ choice }) => choice);
    for (const { choice, path, action } of moves.sort((one, other) => one.path.length - other.path.length)) {
      const friend = path.findIndex((space, step) => step > 0 && taken.includes(space));
      const way = `${choice} ${friend < 0 ? action.to : path.slice(friend, friend + 2)}`;
      if (!tags.has(way))
        tags.set(way, { kind: "tag", space: action.to, text: t(`way.${choice}`), class: "choice" });
    }
    return [...new Map([...tags.values()].map((tag) => [JSON.stringify(tag), tag])).values()];
  }

  /** For the bar. @returns {Child} */
  tools() {
    if (!this.isBusy) return this.abilityButtons();
    const step = this.step();
    if (this.outlook !== NOTHING) this.board.voice.read(step);
    return [step, button(t("order.cancel"), () => this.back(), { class: "quiet" })];
  }

  /** What a half-given order asks for next. @returns {HTMLElement[]} */
  step() {
    const { aim, ability } = this;
    const ask = (/** @type {string} */ text) => h("p", { class: "bb-asking" }, text);
    if (aim !== null) {
      const offers = this.options(aim).map((option, index) => this.offer(option, index));
      return offers.length ? offers : [ask(t("order.nothing", { hex: this.board.spaces[aim].name }))];
    }
    if (ability) {
      const text = h("span", { class: "muted" }, abilityText(this.table, ability));
      return [ask(t("order.aim", { name: ability.ability })), text];
    }
    const picked = /** @type {Action} */ (this.picked);
    const { name } = cardAt(this.table, picked.at);
    const stay = button(t("order.stay"), () => this.table.act(picked), { "data-action": "activate" });
    return [ask(t("order.pick", { name })), ...this.abilityButtons(), stay];
  }

  /** The board shows an attack's target, so its button names only the weapon. @param {Banners.Option} option @param {number} index */
  offer(option, index) {
    const { action, label: name } = option;
    const label = action.type === "attack" ? (action.special ?? t("order.attack")) : name;
    const order = possible(option) ? { label, name, action, take: () => this.commit(action) } : null;
    const element = orderOption(index, order, h("div", {}, inWords(this.table, option)));
    for (const kind of ["pointerenter", "focusin"])
      element.addEventListener(kind, () => {
        this.pointed = option;
        this.draw();
      });
    return element;
  }

  abilityButtons() {
    const uses = this.outlook.uses.map(({ action }) => action);
    const firsts = uses.filter((use) => uses.find((other) => sameAbility(use, other)) === use);
    return firsts.map((use) => {
      const take = () => {
        if (use.target === null) return this.commit(use);
        const keyed = document.activeElement?.matches(":focus-visible");
        this.ability = use;
        this.table.refresh();
        // The keyboard would otherwise land on Cancel, the bar's only button.
        return keyed && this.board.cursor.go(use.target);
      };
      return button(`${cardAt(this.table, use.source).name}: ${use.ability}`, take, {
        class: "bb-ability",
        tip: abilityText(this.table, use),
        "data-ability": use.ability,
      });
    });
  }
}
