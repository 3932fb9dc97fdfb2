import { die } from "../../lib/dice.js";
import { fill, h } from "../../lib/dom.js";
import { seatName, seatStyle } from "../../lib/seats.js";

const SHOWN_FOR = 2800;

/** The last throw, in a corner of the board. The log says the same to screen readers. */
export class DiceTray {
  constructor() {
    this.element = h("div", { class: "dice-tray", "aria-hidden": "true" });
    this.timer = 0;
  }

  /** @param {Record<string, any>} thrown The values of an `event.throw`. @param {World} world */
  show(thrown, world) {
    const row = (
      /** @type {number} */ seat,
      /** @type {number} */ place,
      /** @type {number[]} */ faces,
      /** @type {string} */ kind,
      /** @type {number} */ lost,
    ) => [
      seatName(seat, world.territories[place].name),
      h(
        "span",
        { class: "faces", style: seatStyle(seat) },
        faces.map((face) => die(face, kind)),
      ),
      h("b", {}, lost ? `−${lost}` : ""),
    ];
    fill(
      this.element,
      row(thrown.seat, thrown.source, thrown.attack, "attack-die", thrown.lost),
      row(thrown.defender, thrown.target, thrown.defence, "defence-die", thrown.killed),
    );
    clearTimeout(this.timer);
    this.timer = setTimeout(() => fill(this.element), SHOWN_FOR);
  }
}
