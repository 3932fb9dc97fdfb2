// The world, with what each territory makes, other players' stacks, weapons, hunger, ruins and missiles.

import { outline } from "../../boards/atlas.js";
import { TerritoryBoard } from "../../boards/territory.js";
import { wordTheEarth } from "../../boards/territory/earth.js";
import { redraw } from "../../boards/territory/redraw.js";
import { fill, h, svg } from "../../lib/dom.js";
import { seatShape, seatStyle } from "../../lib/seats.js";
import { shape } from "./icons.js";
import { contents } from "./lookup.js";
import { t } from "./words.js";

const WEAPONS = /** @type {const} */ (["icbms", "tactical"]);
const MOST_ANIMATED = 8;
const GRID_COLUMNS = 18;

export class WorldMap {
  /** @param {Table} table @param {import("./aim.js").Aim} aim It takes the clicks while an ICBM is aimed. */
  constructor(table, aim) {
    this.table = table;
    this.aim = aim;
    /** @type {World & {makes: string[]}} */
    this.world = table.content;
    const clicks = Object.create(table);
    clicks.click = (/** @type {number} */ id) => (aim.active() ? aim.at(id) : table.click(id));
    clicks.cancel = () => aim.from(null);
    wordTheEarth(table);
    this.board = new TerritoryBoard(clicks, this.world, {
      describe: (id) => this.describe(id),
      vacant: (id) => (table.state.view.ruins.includes(id) ? t("note.destroyed") : null),
    });
    this.scars = svg("g");
    this.trails = svg("g", { class: "trails" });
    this.traced = "";
    this.aiming = "";
    /** Whether an exchange has just ended, and is to be seen whole. */
    this.struck = false;
    this.marks = this.world.territories.map((_, id) =>
      this.board.at(id, { class: "marks", "data-place": id }),
    );
    const continents = this.world.regions.map((_, region) => this.continent(region));
    fill(this.board.under, this.grid());
    // The note on a territory says in words all that these show.
    fill(
      this.board.over,
      svg("g", { "aria-hidden": "true" }, this.scars, continents, this.trails, this.marks),
    );
  }

  /** @param {any} view @param {GameEvent[]} fresh */
  update(view, fresh) {
    const { board, world } = this;
    board.paint(view.owners, view.armies);
    redraw(this.scars, [view.ruins, view.flying], () => [
      view.ruins.map((/** @type {number} */ id) => outline(world, id, { class: "wasteland" })),
      view.flying.map((/** @type {number} */ id) => outline(world, id, { class: "doomed" })),
    ]);
    this.marks.forEach((marks, id) => {
      const [ruined, hungry, doomed] = [view.ruins, view.hungry, view.flying].map((ids) => ids.includes(id));
      for (const part of [board.counters[id], board.names[id]]) part.classList.toggle("ruined", ruined);
      redraw(marks, [ruined, hungry, doomed, contents(view, id)], () => [
        doomed && shape("sight", "scale(6)"),
        ruined ? shape("ruin", "scale(2.6)") : [this.produce(id, hungry), forces(contents(view, id))],
      ]);
    });
    this.struck = !view.flying.length && fresh.some(({ key }) => key === "event.impact");
    this.trace(view, fresh);
    this.animate(fresh);
  }

  /** The flights of an exchange stay until the game moves on from it. @param {any} view @param {GameEvent[]} events */
  trace(view, events) {
    const launches = events.filter(({ key }) => key === "event.launched");
    const before = this.traced;
    this.traced = JSON.stringify([view.armies, view.flying]);
    const continues = events.length ? this.trails.classList.contains("flying") : before === this.traced;
    if (!continues) fill(this.trails);
    this.trails.classList.toggle("flying", view.flying.length > 0);
    this.trails.append(
      ...launches.map(({ values }) => this.flight(values.source, values.target, values.seat)),
    );
  }

  /** @param {number} source @param {number} target @param {number} seat */
  flight(source, target, seat) {
    const [[x, y], [toX, toY]] = [source, target].map((id) => this.world.territories[id].capital);
    const lift = toX > x ? 0.55 : 0.25; // an answer must not hide the flight that it answers
    const peak = Math.max(0, (y + toY) / 2 - lift * Math.hypot(toX - x, toY - y));
    const d = `M${x} ${y}Q${(x + toX) / 2} ${peak} ${toX} ${toY}`;
    return svg(
      "g",
      { style: seatStyle(seat) },
      [0, 1].map(() => svg("path", { d, pathLength: 1 })),
    );
  }

  /** @param {GameEvent[]} events */
  animate(events) {
    const { board, world } = this;
    const thrown = events.map((event) =>
      event.key === "event.throw-dry" ? { ...event, key: "event.throw" } : event,
    );
    const inside = (/** @type {GameEvent} */ { key, values }) =>
      key === "event.throw" && values.source === values.target;
    board.animate(thrown.filter((event) => !inside(event)));
    for (const event of thrown.slice(-MOST_ANIMATED)) {
      const { target, territory } = event.values;
      if (inside(event)) board.tray.show(event.values, world);
      if (event.key === "event.impact")
        board.flash(board.at(target, {}, svg("circle", { class: "blast", r: 150 })));
      if (event.key === "event.insurgent") board.float(territory, t("map.insurgent"), "loss");
      if (event.key === "event.annexed") board.flash(outline(world, territory, { class: "taken" }));
    }
  }

  /** The lines of a plotting table. */
  grid() {
    const [width, height] = this.world.size;
    const step = width / GRID_COLUMNS;
    const lines = Array.from(
      { length: GRID_COLUMNS },
      (_, at) => `M${at * step} 0V${height}M0 ${at * step}H${width}`,
    );
    return svg("path", { class: "graticule", d: lines.join("") });
  }

  /** @param {number} region */
  continent(region) {
    const { name, label } = this.world.regions[region];
    const good = this.world.makes[this.world.territories.findIndex((land) => land.region === region)];
    return svg(
      "g",
      { class: "produce", transform: `translate(${label.join(" ")})` },
      svg("text", { y: -4 }, name),
      svg("text", { y: 20, class: "makes" }, t("map.makes", { good: this.table.word(`good.${good}`) })),
    );
  }

  /** What a territory makes stands left of its counter. @param {number} id @param {boolean} hungry */
  produce(id, hungry) {
    const good = this.world.makes[id];
    return svg(
      "g",
      { transform: "translate(-50 0) scale(1.35)", class: hungry ? "hungry" : "fed" },
      svg("circle", { r: 14, class: `disc ${good}` }),
      shape(good),
      hungry && svg("path", { class: "strike", d: "M-11 11 11-11" }),
    );
  }

  /** @param {number} id */
  describe(id) {
    const { view, players } = this.table.state;
    if (view.ruins.includes(id)) return null;
    const { guests, arsenals } = contents(view, id);
    const good = this.table.word(`good.${this.world.makes[id]}`);
    const lines = [
      view.flying.includes(id) && t("note.doomed"),
      t(view.hungry.includes(id) ? "note.hungry" : "note.makes", { good }),
      ...guests.map(({ seat, armies, hostile }) =>
        t(hostile ? "note.insurgents" : "note.guests", { name: players[seat].name, n: armies }),
      ),
      ...arsenals.flatMap((held) =>
        WEAPONS.map(
          (kind) => held[kind] > 0 && t(`note.${kind}`, { name: players[held.seat].name, n: held[kind] }),
        ),
      ),
    ];
    return lines.map((line) => line && h("small", {}, line));
  }

  /** @param {Picking} picking */
  select(picking) {
    const { battle, flying } = this.table.state.view;
    const { chosen, picked } = picking;
    if (chosen?.action.type === "launch")
      picking = { ...picking, picked: [chosen.action.source, chosen.action.target] };
    else if (this.aim.active()) picking = { ...picking, ...this.aim.places() };
    else if (battle && !picked.length)
      picking = { ...picking, picked: [...new Set([battle.source, battle.target])] };
    this.board.select(picking);
    if (this.struck) this.board.panZoom.fit();
    this.struck = false;
    // The shell knows nothing of the targets, and so cannot lead the keyboard to them.
    const aiming = `${this.aim.silo} ${flying}`;
    if (this.aim.active() && aiming !== this.aiming)
      this.board.counters.find((counter) => counter.matches("[data-next]"))?.focus({ preventScroll: true });
    this.aiming = aiming;
  }
}

/** Other players' stacks stand right of the counter, and weapons above. @param {ReturnType<typeof contents>} contents */
function forces({ guests, arsenals }) {
  const weapons = WEAPONS.map((kind) => ({
    kind,
    count: arsenals.reduce((sum, held) => sum + held[kind], 0),
  })).filter(({ count }) => count);
  return [
    guests.map(({ seat, armies, hostile }, at) =>
      svg(
        "g",
        { class: "guest", transform: `translate(${54 + 44 * at} 0)`, style: seatStyle(seat) },
        hostile && shape("insurgent", "translate(10 -31) scale(1.5)"),
        svg("path", { class: "stack", d: seatShape(seat), transform: "scale(22)" }),
        svg("text", { y: 10 }, armies),
      ),
    ),
    weapons.map(({ kind, count }, at) =>
      svg(
        "g",
        { class: "weapons", transform: `translate(${72 * at - 36 * (weapons.length - 1) - 8} -50)` },
        svg("rect", { x: -34, y: -17, width: 68, height: 34, rx: 10 }),
        shape(kind, "translate(-18 0) scale(1.3)"),
        svg("text", { x: 14, y: 9 }, count),
      ),
    ),
  ];
}
