// The screen of one battle: the field, the clicks on it, and what the bar shows for them.

import { HexBoard } from "../../boards/hex.js";
import { withTipStops } from "../../boards/hex/cards.js";
import { Market } from "../../boards/hex/market.js";
import { orderOption } from "../../boards/hex/option.js";
import { button, fill, h } from "../../lib/dom.js";
import { GENERAL_COLOURS } from "./art.js";
import { battlePart, cardFace, roundel } from "./cards.js";
import { attackForecast, hazardName, moveForecast } from "./forecast.js";
import { labelOf, noteOn } from "./note.js";
import { Armies, markerChips } from "./panel.js";
import { figureOn, frontFirst, sceneOf, spacesOf } from "./scene.js";
import { t } from "./words.js";

/** @typedef {import("../../boards/hex/overlays.js").HexOverlay} HexOverlay */

/** The height of a level in the picture, unless the field is so high that it would hide too much. */
const RISE = 11;
const TALLEST = 62;

/** @implements {GameScreen} */
export class Battle {
  /** @param {Table} table @param {(state: TableState) => HsView} viewOf */
  constructor(table, viewOf) {
    this.table = table;
    this.viewOf = viewOf;
    this.view = viewOf(table.state);
    const spaces = spacesOf(this.view.field);
    this.field = new HexBoard(spaces, {
      click: (space) => this.click(space),
      hover: (space) => this.hover(space),
      describe: (space) => noteOn(this.view, table, space),
      label: (space) => labelOf(this.view, table, space),
      home: this.view.field.zones[this.view.seat ?? 0]?.[0] ?? 0,
      rise: Math.min(RISE, TALLEST / Math.max(1, ...spaces.map(({ level }) => level))),
    });
    this.board = this.field.element;
    this.board.classList.add("hs-field", "hs-battle");
    this.armies = new Armies(table);
    this.market = new Market(table, this.field, () => this.stock());
    this.panel = this.armies.element;
    /** @type {number | null} The first hex clicked for a two-hex figure. */
    this.half = null;
    /** @type {WeakMap<Action, Promise<any>>} What the server has foreseen of the choices. */
    this.previews = new WeakMap();
    /** @type {Picking} */
    this.picking = { picked: [], next: [], candidates: [], chosen: null };
  }

  /** @param {TableState} state @param {GameEvent[]} fresh */
  update(state, fresh) {
    const { round } = this.view;
    this.view = this.viewOf(state);
    this.half = null;
    if (this.view.round < round) this.field.tray.clear(); // a replay has gone back
    this.field.paint(sceneOf(this.view));
    this.armies.update(this.view);
    this.market.update(this.view.stage === "hex-draft");
    for (const event of fresh.slice(-12)) this.animate(event);
  }

  /** @param {GameEvent} event */
  animate({ key, values, parts }) {
    const { overlays, tray } = this.field;
    const kind = key.replace("event.hex.", "");
    if (kind === "moved") this.field.travel(values.figure, values.path);
    else if (kind === "wounded") overlays.flash(values.space, `−${values.wounds}`, "bad");
    else if (kind === "destroyed") overlays.flash(values.space, t("flash.destroyed"), "bad");
    else if (kind === "healed") overlays.flash(values.space, `+${values.wounds}`, "good");
    else if (kind === "defence" && values.wounds <= 0)
      overlays.flash(values.space, t("flash.unhurt"), "good");
    if (["attack", "special", "swipe", "fall", "scorched", "initiative"].includes(kind)) tray.clear();
    if (values.faces) tray.add(this.table.words(parts));
  }

  /** The cards to draft, by their Generals. */
  stock() {
    /** @type {HsCard[]} */
    const cards = this.table.content.cards;
    return Object.keys(GENERAL_COLOURS).flatMap((group) =>
      cards
        .filter(({ general }) => general === group)
        .map((card) => ({ group, card: card.name, face: cardFace(card, this.table) })),
    );
  }

  /** Asked for once, so that a click on a hex that was pointed at need not wait. @param {Action} action */
  preview(action) {
    const foreseen = this.previews.get(action) ?? this.table.preview(action);
    this.previews.set(action, foreseen);
    return foreseen;
  }

  /** @param {string[]} kinds */
  offered(...kinds) {
    return this.table.state.choices.filter(({ action }) => kinds.includes(action.type));
  }

  /** The moves and placements that cover these spaces. @param {number[]} spaces */
  covering(...spaces) {
    return this.offered("move", "put").filter(({ places }) =>
      spaces.every((space) => places.includes(space)),
    );
  }

  /** @param {Picking} picking */
  select(picking) {
    this.picking = picking;
    const { picked, chosen } = picking;
    /** @type {Map<number, string>} */
    const lit = new Map();
    const light = (/** @type {Place[]} */ places, /** @type {string} */ how) =>
      places.forEach((place) => typeof place === "number" && lit.set(place, how));
    const stances = this.half === null ? this.covering() : this.covering(this.half);
    const reach = [...new Set(stances.flatMap(({ places }) => places.map(Number)))];
    light(this.view.stage === "hex-place" ? reach : frontFirst(this.view, this.field, reach), "reach");
    for (const { places } of this.offered("select")) light(places, "ready");
    for (const { places } of this.offered("attack")) {
      light(places.slice(0, 1), "ready");
      if (!picked.length || picked[0] === places[0]) light(places.slice(1), "target");
    }
    light(this.half === null ? picked.slice(0, chosen?.action.to ? 2 : 1) : [this.half], "picked");
    this.field.highlight(lit);
    if (!chosen) this.field.voice.hush();
    const aim = chosen?.action;
    this.field.overlays.show(
      aim?.type === "attack" ? [{ kind: "sight", from: aim.source, to: aim.target }] : [],
    );
    if (chosen?.action.type === "move") this.showRoute(chosen, () => this.picking.chosen === chosen);
  }

  /** @param {Choice} choice @param {() => boolean} wanted Whether it still is, once the server has answered. */
  async showRoute(choice, wanted) {
    const route = await this.preview(choice.action);
    if (!route || !wanted() || !this.table.state.choices.includes(choice)) return;
    /** @type {HexOverlay[]} */
    const tags = route.hazards.map((/** @type {any} */ hazard) => ({
      kind: "tag",
      space: hazard.space,
      text: hazardName(hazard),
      class: "bad",
    }));
    this.field.overlays.show([{ kind: "path", spaces: route.path }, ...tags]);
  }

  /** @param {number | null} space */
  hover(space) {
    if (this.picking.chosen) return;
    this.field.overlays.show([]);
    const [choice] = space === null ? [] : this.covering(space, this.half ?? space);
    const whole = choice?.places.length === 1 || (this.half !== null && this.half !== space);
    if (choice?.action.type === "move" && whole) this.showRoute(choice, () => this.field.hovered === space);
  }

  /** @param {number} space */
  click(space) {
    const { table, half } = this;
    const { picked, chosen } = this.picking;
    const here = this.covering(space);
    const place = this.view.stances[figureOn(this.view, space)?.figure ?? -1]?.[0] ?? space;
    const aimed = this.offered("attack").filter(({ action }) => action.target === place);
    const attack = aimed.find(({ action }) => !picked.length || action.source === picked[0]);
    this.half = null;
    if (chosen?.places.length && space === chosen.places.at(-1)) table.act(chosen.action);
    else if (attack) table.choose(attack);
    else if (!here.length) table.click(place);
    else if (here[0].places.length === 1) this.go(here);
    else if (half !== null && half !== space && this.covering(half, space).length)
      this.go(this.covering(half, space));
    else {
      this.half = half === space ? null : space;
      table.cancel();
    }
  }

  /** A safe move is made at once. One with a hazard or an alternative waits to be confirmed. @param {Choice[]} choices */
  async go([choice, ...others]) {
    const asks = choice.action.type === "move" && (await this.preview(choice.action))?.hazards.length;
    if (asks || others.length || choice.action.leap) this.table.choose(choice);
    else this.table.act(choice.action);
  }

  /** @param {Choice} choice */
  instant({ action }) {
    return action.type === "select" && this.view.stage === "hex-move" ? action : null;
  }

  /** @param {Choice} choice */
  hides({ action }) {
    return ["draft", "mark", "give", "choose"].includes(action.type);
  }

  tools() {
    const { table, view } = this;
    if (view.stage === "hex-draft") return this.market.tools();
    if (this.picking.chosen) return null;
    const cards = this.offered("mark", "give", "choose").map(({ action, label }) => {
      const { card, markers } = view.units[action.unit];
      const face = [roundel(card), table.words(label), markerChips(markers)];
      return button(face, () => table.act(action), { class: "hs-pick", "data-action": action.type });
    });
    const guide = this.guide();
    const others = view.stage === "hex-place" && cards.length > 0;
    return [
      guide && h("span", { class: "muted hs-guide" }, guide),
      others
        ? h("div", { class: "hs-others" }, h("span", { class: "muted hs-guide" }, t("guide.or-first")), cards)
        : cards,
    ];
  }

  /** What the prompt leaves unsaid about the clicks. */
  guide() {
    if (this.offered("attack").length) return t("guide.attack");
    if (this.covering()[0]?.places.length !== 2) return null;
    return this.half === null ? t("guide.first-hex") : t("guide.second-hex");
  }

  /** Each way to attack that target or to reach that place, with its forecast. @param {Choice} chosen */
  details(chosen) {
    const { table } = this;
    const alike = this.offered(chosen.action.type).filter(
      ({ places }) => String(places) === String(chosen.places),
    );
    return alike.map(({ action, label }, index) => {
      const forecast = h("span", { class: "hs-forecast" });
      const option = orderOption(
        index,
        { label: table.words(label), action, take: () => table.act(action) },
        forecast,
      );
      this.preview(action).then((seen) => {
        if (!seen) return;
        fill(forecast, action.type === "move" ? moveForecast(seen) : attackForecast(seen, table, action));
        withTipStops(forecast);
        if (!index) this.field.voice.read([option]);
      });
      return option;
    });
  }

  /** @param {Exclude<Part, string>} part */
  part(part) {
    return battlePart(part, this.table);
  }

  /** @param {Place | null} place */
  point(place) {
    this.field.point(typeof place === "number" ? place : null);
  }
}
