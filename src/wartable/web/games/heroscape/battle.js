// The screen of one battle: the field, the clicks on it, and what the bar shows for them.

import { HexBoard } from "../../boards/hex.js";
import { button, capitalised, fill, h } from "../../lib/dom.js";
import { battlePart, cardFace, roundel } from "./cards.js";
import { attackForecast, hazardName, moveForecast } from "./forecast.js";
import { Armies, DraftSheet, markerChips } from "./panel.js";
import { figureOn, sceneOf, spacesOf } from "./scene.js";

/** @typedef {import("../../boards/hex.js").HexOverlay} HexOverlay */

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
      describe: (space) => this.describe(space),
      rise: Math.min(RISE, TALLEST / Math.max(1, ...spaces.map(({ level }) => level))),
    });
    this.field.element.classList.add("hs-field");
    this.armies = new Armies(table);
    this.draft = new DraftSheet(table);
    this.tray = h("div", { class: "hs-tray", "aria-hidden": "true" });
    this.board = h("div", { class: "hs-battle" }, this.field.element, this.tray, this.draft.element);
    this.panel = this.armies.element;
    /** @type {number | null} The first hex clicked for a two-hex figure. */
    this.half = null;
    /** @type {Picking} */
    this.picking = { picked: [], next: [], candidates: [], chosen: null };
  }

  /** @param {TableState} state @param {GameEvent[]} fresh */
  update(state, fresh) {
    const { round } = this.view;
    this.view = this.viewOf(state);
    this.half = null;
    if (this.view.round < round) fill(this.tray); // a replay has gone back
    this.field.paint(sceneOf(this.view, this.table));
    this.armies.update(this.view);
    this.draft.update(this.view);
    for (const event of fresh.slice(-12)) this.animate(event);
  }

  /** @param {GameEvent} event */
  animate({ key, values, parts }) {
    const kind = key.replace("event.hex.", "");
    if (kind === "moved") this.field.travel(values.figure, values.path);
    else if (kind === "wounded") this.field.flash(values.space, `−${values.wounds}`, "bad");
    else if (kind === "destroyed") this.field.flash(values.space, "Destroyed", "bad");
    else if (kind === "healed") this.field.flash(values.space, `+${values.wounds}`, "good");
    else if (kind === "defence" && values.wounds <= 0) this.field.flash(values.space, "Unhurt", "good");
    if (["attack", "special", "swipe", "fall", "scorched", "initiative"].includes(kind)) fill(this.tray);
    if (values.faces) this.tray.append(h("p", {}, this.table.words(parts)));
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
      places.forEach((place) => lit.set(Number(place), how));
    for (const { places } of this.half === null ? this.covering() : this.covering(this.half))
      light(places, "reach");
    for (const { places } of this.offered("select")) light(places, "ready");
    for (const { places } of this.offered("attack")) {
      light(places.slice(0, 1), "ready");
      if (!picked.length || picked[0] === places[0]) light(places.slice(1), "target");
    }
    light(this.half === null ? picked.slice(0, chosen?.action.to ? 2 : 1) : [this.half], "picked");
    this.field.highlight(lit);
    const aim = chosen?.action;
    this.overlay(aim?.type === "attack" ? [{ kind: "sight", from: aim.source, to: aim.target }] : []);
    if (chosen?.action.type === "move") this.showRoute(chosen, () => this.picking.chosen === chosen);
  }

  /** With a tag to click for each lit space that a bridge hides. @param {HexOverlay[]} overlays */
  overlay(overlays) {
    const { spaces, lit } = this.field;
    const covered = [...lit.keys()].filter((space) =>
      spaces.some(
        ({ q, r, level }) => q === spaces[space].q && r === spaces[space].r && level > spaces[space].level,
      ),
    );
    /** @type {HexOverlay[]} */
    const tags = covered.map((space) => ({
      kind: "tag",
      space,
      text: "Below",
      click: () => this.click(space),
    }));
    this.field.overlay([...tags, ...overlays]);
  }

  /** @param {Choice} choice @param {() => boolean} wanted Whether it still is, once the server has answered. */
  async showRoute(choice, wanted) {
    const route = await this.table.preview(choice.action);
    if (!route || !wanted() || !this.table.state.choices.includes(choice)) return;
    /** @type {HexOverlay[]} */
    const tags = route.hazards.map((/** @type {any} */ hazard) => ({
      kind: "tag",
      space: hazard.space,
      text: hazardName(hazard),
      class: "bad",
    }));
    this.overlay([{ kind: "path", spaces: route.path }, ...tags]);
  }

  /** @param {number | null} space */
  hover(space) {
    if (this.picking.chosen) return;
    if (this.field.overlays.some(({ kind }) => kind === "path")) this.overlay([]);
    const [choice] = space === null ? [] : this.covering(space, this.half ?? space);
    const whole = choice?.places.length === 1 || (this.half !== null && this.half !== space);
    if (choice?.action.type === "move" && whole) this.showRoute(choice, () => this.field.hovered === space);
  }

  /** @param {number} space */
  click(space) {
    const { table, half } = this;
    const { picked, chosen } = this.picking;
    const here = this.covering(space);
    const aimed = this.offered("attack").filter(({ action }) => action.target === space);
    const attack = aimed.find(({ action }) => !picked.length || action.source === picked[0]);
    this.half = null;
    if (chosen?.places.length && space === chosen.places.at(-1)) table.act(chosen.action);
    else if (attack) table.choose(attack);
    else if (!here.length)
      table.click(this.view.stances[figureOn(this.view, space)?.figure ?? -1]?.[0] ?? space);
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
    const asks = choice.action.type === "move" && (await this.table.preview(choice.action))?.hazards.length;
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
    const { table, view, draft } = this;
    if (view.stage === "hex-draft") {
      return button(draft.peeking ? "Show the cards" : "Show the battlefield", () => {
        draft.peeking = !draft.peeking;
        draft.update(view);
        table.refresh();
      });
    }
    const cards = this.offered("mark", "give", "choose").map(({ action, label }) => {
      const { card, markers } = view.units[action.unit];
      const face = [roundel(card), table.words(label), markerChips(markers)];
      return button(face, () => table.act(action), { class: "hs-pick", "data-action": action.type });
    });
    const long = this.covering()[0]?.places.length === 2 && !this.picking.chosen;
    return [
      long &&
        h(
          "span",
          { class: "muted" },
          `This figure covers two hexes: choose the ${this.half === null ? "first" : "second"}.`,
        ),
      view.stage === "hex-attack" &&
        this.offered("attack").length > 0 &&
        !this.picking.chosen &&
        h("span", { class: "muted" }, "Choose a gold attacker, or go straight to a red target."),
      view.stage === "hex-place" && cards.length > 0 && h("span", { class: "muted" }, "Or first:"),
      cards,
    ];
  }

  /** Each way to attack that target or to reach that place, with its forecast. @param {Choice} chosen */
  details(chosen) {
    const { table } = this;
    const alike = this.offered(chosen.action.type).filter(
      ({ places }) => String(places) === String(chosen.places),
    );
    return alike.map(({ action, label }, index) => {
      const forecast = h("span", { class: "hs-forecast" });
      table.preview(action).then((seen) => {
        if (seen)
          fill(forecast, action.type === "move" ? moveForecast(seen) : attackForecast(seen, table, action));
      });
      const attributes = { class: !index && "primary", "data-action": action.type };
      return h(
        "span",
        { class: "hs-option" },
        button(table.words(label), () => table.act(action), attributes),
        forecast,
      );
    });
  }

  /** @param {Exclude<Part, string>} part */
  part(part) {
    return battlePart(part, this.table);
  }

  /** @param {number} space */
  describe(space) {
    const { view, table } = this;
    const [, , level, name, ground] = view.field.spaces[space];
    const there = figureOn(view, space);
    const glyphs = [
      ...view.glyphs.filter(([at]) => at === space).map(([, glyph]) => glyph),
      ...view.treasures
        .filter((each) => each.space === space || each.bearer === there?.figure)
        .map((each) => each.glyph),
    ];
    const door = view.doors.find((each) => each.space === space);
    const obstacle = view.field.obstacles.find(([at]) => at === space)?.[1];
    const climbs = view.field.ladders.some((ends) => ends.includes(space));
    return [
      h("b", {}, name),
      ` ${capitalised(obstacle ?? ground.replace("-", " "))}, level ${level}`,
      h("small", {}, table.word(`ground.${obstacle ? "obstacle" : ground}`)),
      climbs && h("small", {}, table.word("ground.ladder")),
      door && h("small", {}, door.life ? `A door with ${door.life} Life.` : "A broken door."),
      glyphs.map((glyph) =>
        h(
          "small",
          {},
          glyph
            ? `${table.word(`glyph.${glyph}`)}: ${table.word(`glyph-text.${glyph}`)}`
            : table.word("ground.glyph"),
        ),
      ),
      there && cardFace(there.unit.card, table),
    ];
  }
}
