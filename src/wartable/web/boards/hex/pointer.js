// The mouse and the finger on a hex board: clicks, and the outline and the note of the space pointed at.

import { fill, h, svg } from "../../lib/dom.js";
import { haloed } from "./overlays.js";

const NOTE_MS = 4000;

export class Pointer {
  /** @param {import("../hex.js").HexBoard} board */
  constructor(board) {
    this.board = board;
    /** @type {number | null} */
    this.space = null;
    this.timer = 0;
    this.ring = svg("g", { class: "hex-pointer" });
    this.note = h("div", { class: "board-note hex-note" });
    const { picture, ground } = board;
    let touched = false;
    const move = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType !== "touch") this.hover(event.type === "pointerleave" ? null : this.under(event));
    };
    picture.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
    picture.addEventListener("click", (event) => {
      const space = this.under(event);
      if (touched) this.tap(space);
      if (space !== null) board.options.click(space);
    });
    picture.addEventListener("pointerover", move);
    ground.plain.addEventListener("pointermove", move);
    picture.addEventListener("pointerleave", move);
    picture.addEventListener("focusout", () => picture.matches(":hover") || this.hover(null));
  }

  /** @param {MouseEvent} event */
  under({ target, clientX, clientY }) {
    const { ground, panZoom } = this.board;
    const found = /** @type {Element} */ (target).closest("[data-place]");
    if (found) return Number(found.getAttribute("data-place"));
    return ground.isLarge ? ground.spaceAt(panZoom.toPicture([clientX, clientY])) : null;
  }

  /** A finger cannot hover, so a tap shows the note; but it must not hide the board from one who is giving orders. @param {number | null} space */
  tap(space) {
    const lit = this.board.lit.has(space ?? -1);
    const isEmpty = !this.board.scene.figures.some(({ spaces }) => spaces.includes(space ?? -1));
    this.hover(space === this.space || (lit && isEmpty) ? null : space);
    this.note.classList.toggle("brief", lit);
    if (lit) this.timer = setTimeout(() => this.hover(null), NOTE_MS);
  }

  /** @param {number | null} space */
  hover(space) {
    clearTimeout(this.timer);
    if (space === this.space) return;
    this.space = space;
    this.note.classList.remove("brief");
    this.outline(space);
    this.describe();
    this.board.options.hover?.(space);
  }

  /** @param {number | null} space */
  outline(space) {
    const { board } = this;
    const known = space !== null && space in board.spaces;
    fill(this.ring, known && board.at(space, {}, haloed(board.view.outline(0.94))));
  }

  /** The note keeps to the half of the board that its space is not in. */
  describe() {
    const { space, note, board } = this;
    fill(note, space !== null && board.options.describe?.(space));
    if (space === null || !note.firstChild) return;
    const [x, y] = board.centre(space);
    note.classList.toggle("west", x < board.panZoom.centre[0]);
    note.classList.toggle("north", y < board.panZoom.centre[1]);
  }
}
