// The map of England with all that stands on it.

import { outline } from "../../boards/atlas.js";
import { TerritoryBoard } from "../../boards/territory.js";
import { redraw } from "../../boards/territory/redraw.js";
import { fill, svg } from "../../lib/dom.js";
import { longship } from "./emblem.js";
import { kingdomTip } from "./modules.js";
import { leaderName, seaNames, troopsText } from "./names.js";
import { ALLIES, counter, figure } from "./pieces.js";
import { backdrop, markings } from "./scenery.js";
import { contents, shireLabel, shireNote } from "./shire.js";
import { t } from "./words.js";

const UNIT = 1.35;
const TILE = 39;
const MOST_ANIMATED = 8;
const FLEET_MARGIN = 170;

/** A row of pictures, centred. @param {Child[]} items @param {number} step @param {number} y */
function row(items, step, y) {
  return items.map((item, at) =>
    svg("g", { transform: `translate(${(at - (items.length - 1) / 2) * step} ${y})` }, item),
  );
}

export class EnglandBoard extends TerritoryBoard {
  /** @param {Table} table */
  constructor(table) {
    super(table, table.content, { unit: UNIT, describe: (id) => shireNote(table, id) });
    /** @type {any[]} */
    this.shires = Object.values(table.content.box.shires);
    this.element.classList.add("vk-board");
    this.shires.forEach(({ swamp, city }, id) => {
      this.lands[id].dataset.kingdom = String(this.world.territories[id].region);
      this.lands[id].classList.toggle("swamp", Boolean(swamp));
      this.names[id].classList.toggle("city", Boolean(city));
      fill(this.counters[id], svg("circle", { class: "vk-grip", r: 26 }));
    });
    /** The pieces lie under the counters, which are bare buttons with a label. */
    this.stacks = this.shires.map((_, id) => this.at(id, { class: "vk-stack", "data-place": id }));
    this.held = svg("g", { class: "vk-held" });
    this.kingdoms = svg("g");
    this.fleets = svg("g");
    this.picture.prepend(backdrop(table));
    this.glow.before(this.held);
    fill(this.over, markings(table), this.kingdoms, this.fleets);
    fill(this.lettering, this.names);
    this.lettering.after(svg("g", { "aria-hidden": "true" }, this.stacks));
    requestAnimationFrame(() => this.openOnTheAction());
  }

  /** On a small screen, and when no place is on offer for the camera to follow. */
  openOnTheAction() {
    const { battle, report, leaders } = this.table.state.view;
    const shire = battle?.shire ?? Object.values(leaders).at(-1) ?? report?.shire;
    if (this.camera.idle && shire !== undefined) this.camera.show([shire], true);
    this.showFleet();
  }

  /** Where the fleet of that number lies. @param {number} at */
  anchorage(at) {
    const [x, y] = this.table.content.scenery.seas["North Sea"];
    return [x + 20 + 30 * at, y + 225 - 320 * at];
  }

  /** The card that is played next moves him, so a waiting invader comes into view. */
  showFleet() {
    const { fleets, battle } = this.table.state.view;
    const isDue = fleets.length > 0 && !battle && this.camera.idle;
    if (isDue) this.panZoom.reveal([this.anchorage(0)], { margin: FLEET_MARGIN });
  }

  /** @param {string} leader */
  bannerText(leader) {
    const name = leaderName(this.table, leader).split(" ")[0];
    return { name, width: 22 + 13.5 * name.length };
  }

  /** @param {string} leader */
  banner(leader) {
    const { name, width } = this.bannerText(leader);
    return svg(
      "g",
      { class: leader === "alfred" ? "vk-leader english" : "vk-leader" },
      svg("path", { d: `M${-width / 2}-16h${width + 8}l-9 16 9 16h${-width - 8}z` }),
      svg("text", { y: 8 }, name),
    );
  }

  /** @param {number} id @param {import("./shire.js").Contents} here */
  stack(id, here) {
    const { city, swamp } = this.shires[id];
    const { side, leaders, armies, tiles } = here;
    const kinds = [...(city ? ["city"] : swamp ? ["swamp"] : []), ...tiles.map(({ kind }) => kind)];
    for (const element of [this.lands[id], this.stacks[id]]) element.dataset.side = side;
    this.counters[id].setAttribute("aria-label", shireLabel(this.table, id, here));
    this.names[id].setAttribute("y", armies.length ? "52" : kinds.length ? "30" : "8");
    const pictures = kinds.map((kind) => figure(kind));
    const counters = armies.map(({ faction, n, spent }) =>
      svg("g", { class: spent === n ? "vk-piece vk-spent" : "vk-piece" }, counter(faction, n)),
    );
    // A banner stands beside the tiles: above them it would cover the name of the shire to the north.
    const beside = leaders.length ? this.bannerText(leaders[0]).width / 2 : 0;
    const shifted = (/** @type {number} */ x, /** @type {Child} */ drawn) =>
      svg("g", { transform: `translate(${x} 0)` }, drawn);
    return [
      shifted(-beside, row(pictures, TILE, armies.length || leaders.length ? -38 : -14)),
      row(counters, 47, 4),
      leaders.map((leader, at) =>
        shifted((TILE * kinds.length) / 2, row([this.banner(leader)], 0, -38 - 33 * at)),
      ),
    ];
  }

  /** A kingdom's name, and with that module the mark of the side that holds it. @param {number} at @param {any} [card] */
  kingdom(at, card) {
    const { name, label } = this.world.regions[at];
    const tip = card && kingdomTip(this.table, card);
    const mark = card?.holder && [figure("crown"), figure(ALLIES[card.holder][0])];
    return svg(
      "g",
      { class: `vk-kingdom-${at}`, transform: `translate(${label.join(" ")})`, tip },
      svg("text", { class: "vk-kingdom-name" }, name),
      mark && row(mark, 46, 42),
    );
  }

  /** @param {{leader: string, troops: number[]}} fleet @param {number} at */
  fleet({ leader, troops }, at) {
    const { seas = [] } = this.table.content.box.leaders[leader];
    const label = t("fleet", {
      leader: leaderName(this.table, leader),
      units: troopsText(ALLIES.vikings, troops),
    });
    const tip = seas.length ? `${label}\n${t("fleet.coast", { seas: seaNames(this.table, seas) })}` : label;
    const transform = `translate(${this.anchorage(at).join(" ")}) scale(1.45)`;
    const aboard = ALLIES.vikings.map((faction, kind) => counter(faction, troops[kind]));
    return svg(
      "g",
      { class: "vk-fleet", transform, role: "img", "aria-label": label, tip },
      svg("g", { transform: "translate(-150 -102)" }, longship()),
      row([this.banner(leader)], 0, -98),
      row(aboard, 50, 8),
    );
  }

  /** @param {any} view */
  draw(view) {
    const ids = this.shires.map((_, id) => id);
    for (const id of ids) {
      const here = contents(view, id);
      redraw(this.stacks[id], here, () => this.stack(id, here));
    }
    const held = ids.filter((id) => view.control[id] === "vikings");
    redraw(this.held, held, () => held.map((id) => outline(this.world, id, { fill: "url(#vk-hatch)" })));
    const cards = view.modules.kingdoms ?? [];
    redraw(this.kingdoms, cards, () => this.world.regions.map((_, at) => this.kingdom(at, cards[at])));
    redraw(this.fleets, view.fleets, () => view.fleets.map(this.fleet, this));
    if (this.pointedAt !== null) this.point(this.pointedAt);
  }

  /** @param {GameEvent[]} events */
  animate(events) {
    const placed = events.filter(({ values }) => "shire" in values || "target" in values);
    for (const { key, values } of placed.slice(-MOST_ANIMATED)) {
      if (key === "event.marched" || key === "event.shifted")
        this.flash(this.arrow(values.source, values.target));
      if (key === "event.placed" || key === "event.returned")
        this.float(values.shire, `+${values.count}`, "gain");
    }
    const last = placed.at(-1)?.values;
    if (last) this.camera.watch([last.target ?? last.shire]);
    // Only the battle that the camera goes to has its word, since another may lie at the edge.
    if (placed.some(({ key, values }) => key === "event.battle" && values.shire === last?.shire)) {
      this.camera.show([last?.shire]);
      this.flash(
        this.at(last?.shire, {}, svg("text", { class: "float loss vk-cry", y: -60 }, t("shire.battle"))),
      );
    }
    if (events.some(({ key }) => key === "event.invasion")) this.showFleet();
  }
}
