// What stands round a hex board's picture: the buttons that turn it, and the tray for the last dice.

import { button, fill, h, icon, svg } from "../../lib/dom.js";
import { t } from "./words.js";

const TRAY_MS = 6000;

/** @param {import("../hex.js").HexBoard} board */
export function viewControls(board) {
  const named = (/** @type {string} */ name) => ({ "aria-label": name, tip: name });
  const turn = (/** @type {number} */ quarters) => () => {
    board.look(board.view.turns + quarters);
    show();
  };
  const lay = () => {
    board.look(board.view.turns, !board.view.flat);
    show();
  };
  const flat = button(icon("M10 2l7 4v8l-7 4-7-4V6z"), lay, named(t("flat")));
  const compass = svg(
    "svg",
    { class: "hex-compass", viewBox: "-12 -12 24 24", role: "img", ...named(t("north")) },
    svg("path", { class: "north", d: "M-4 0 0-11 4 0z" }),
    svg("path", { d: "M-4 0 0 11 4 0z" }),
  );
  function show() {
    flat.ariaPressed = String(board.view.flat);
    compass.style.rotate = `${90 * board.view.turns}deg`;
    compass.toggleAttribute("hidden", board.view.turns === 0);
  }
  show();
  return [
    button(icon("M3 3v5h5M3.5 8a7 7 0 1 1 .5 5.5"), turn(3), named(t("left"))),
    button(icon("M17 3v5h-5M16.5 8a7 7 0 1 0-.5 5.5"), turn(1), named(t("right"))),
    flat,
    compass,
  ];
}

/** Shows dice for a few seconds. The log has them too, so a screen reader is spared them. */
export class Tray {
  constructor() {
    this.element = h("div", { class: "hex-tray", "aria-hidden": "true" });
    this.timer = 0;
  }

  clear() {
    fill(this.element);
  }

  /** On a phone it keeps to the half of the board where the blow did not fall. @param {boolean} north */
  avoid(north) {
    this.element.classList.toggle("north", north);
  }

  /** @param {Child} line */
  add(line) {
    this.element.append(h("p", {}, line));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clear(), TRAY_MS);
  }
}
