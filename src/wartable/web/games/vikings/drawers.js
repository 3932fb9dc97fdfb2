// What lies off the map, one drawer at a time, so that the hands and the log keep their room.

import { redraw } from "../../boards/territory/redraw.js";
import { h, segments } from "../../lib/dom.js";
import { churchLine, kingdomCards, legendLines, relicLines } from "./modules.js";
import { discards, key, reserves } from "./reserves.js";
import { t } from "./words.js";

/** These are there only with the module of that name. @type {Record<string, (table: Table) => Child>} */
const OF_MODULES = { legends: legendLines, kingdoms: kingdomCards, relics: relicLines };
/** @type {Record<string, (table: Table) => Child>} */
const CONTENTS = { ...OF_MODULES, reserves: (table) => [reserves(table), churchLine(table)], discards, key };

export class Drawers {
  /** @param {Table} table */
  constructor(table) {
    const { modules } = table.state.view;
    const names = Object.keys(CONTENTS).filter((name) => !(name in OF_MODULES) || name in modules);
    this.table = table;
    this.open = modules.legends ? "legends" : "reserves";
    this.contents = h("div");
    const handles = segments(
      t("drawers"),
      names.map((name) => [name, t(`drawer.${name}`)]),
      this.open,
      (name) => {
        this.open = name;
        this.draw();
      },
    );
    this.element = h("section", { class: "panel vk-drawers" }, handles, this.contents);
  }

  draw() {
    const { factions, invasions, modules } = this.table.state.view;
    redraw(this.contents, [this.open, factions, invasions, modules], () => CONTENTS[this.open](this.table));
  }
}
