// Placing new armies. An insurgent can go nearly anywhere, so the map lights those places only on request.

import { Placing } from "../../boards/territory-actions.js";
import { offered } from "../../boards/territory/conquest.js";
import { button } from "../../lib/dom.js";
import { t } from "./words.js";

export class Placement extends Placing {
  infiltrating = false;

  hasBothWays() {
    return ["reinforce", "place-insurgent"].every((type) => offered(this.table, type).length);
  }

  update() {
    this.infiltrating &&= this.hasBothWays();
  }

  controls() {
    const toggle = () => {
      this.infiltrating = !this.infiltrating;
      this.table.refresh();
    };
    if (this.infiltrating) return [t("insurgent.where"), button(t("insurgent.not"), toggle)];
    return [
      this.control(),
      this.hasBothWays() && button(t("insurgent"), toggle, { tip: t("insurgent.tip") }),
    ];
  }

  /** @param {Picking} picking @returns {Picking} */
  narrowed(picking) {
    if (!this.hasBothWays()) return picking;
    const ways = offered(this.table, this.infiltrating ? "place-insurgent" : "reinforce");
    const lit = ways.flatMap(({ places }) => places);
    return { ...picking, next: picking.next.filter((place) => lit.includes(place)) };
  }
}
