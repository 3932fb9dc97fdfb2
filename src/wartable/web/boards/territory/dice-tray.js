import { die } from "../../lib/dice.js";
import { fill, h } from "../../lib/dom.js";
import { seatName, seatStyle } from "../../lib/seats.js";

const SHOWN_FOR = 2800;
/** The corner that the tray takes, in pixels, with room for a counter. */
const [WIDTH, HEIGHT] = [310, 120];

/** The last throw, in a corner of the board. The log says the same to screen readers. */
export class DiceTray {
  constructor() {
    this.element = h("div", { class: "dice-tray", "aria-hidden": "true" });
    this.timer = 0;
  }

  /** Move to the top if it covers fewer of these there. @param {{top: number, right: number, bottom: number}[]} places */
  avoid(places) {
    const covered = (/** @type {"top" | "bottom"} */ edge) =>
      places.filter((place) => place.right < WIDTH && place[edge] < HEIGHT).length;
    this.element.classList.toggle("high", covered("top") < covered("bottom"));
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
