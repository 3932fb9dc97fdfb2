// The keyboard on a hex board, and what a screen reader finds there. The whole board is one tab stop.

import { mark } from "./ground.js";
import { t } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const PAGES = { PageUp: -1, PageDown: 1 };
const UNMARKED = { role: null, tabindex: null, "aria-label": null, "data-next": null };

export class Cursor {
  /** @param {import("../hex.js").HexBoard} board */
  constructor(board) {
    this.board = board;
    /** @type {number | null} The space that has the focus, or had it last. */
    this.space = null;
    /** @type {Map<SVGElement, number>} */
    this.handles = new Map();
    board.picture.addEventListener("keydown", (event) => this.key(event));
    board.picture.addEventListener("focusin", ({ target }) => {
      const handle = /** @type {SVGElement} */ (target);
      this.space = board.ground.kept = this.handles.get(handle) ?? null;
      if (handle.tabIndex < 0) this.update(true);
      if (handle.matches(":focus-visible")) this.visit();
    });
    board.picture.addEventListener("focusout", () => board.element.classList.remove("keyed"));
  }

  /** The keyboard has come to a space. */
  visit() {
    const { board, space } = this;
    board.element.classList.add("keyed");
    if (space !== null) board.camera.reveal([space]);
    board.pointer.hover(space);
  }

  get hasFocus() {
    return this.handles.has(/** @type {SVGElement} */ (document.activeElement));
  }

  /** Where the arrows stop: at what is on offer, and at every figure. */
  stops() {
    const { lit, scene } = this.board;
    return [...new Set([...lit.keys(), ...scene.figures.map(({ spaces }) => spaces[0])])];
  }

  /** Give each stop its role and label. @param {boolean} focused Whether the board is to have the focus. */
  update(focused) {
    const { board, space: here } = this;
    const stops = this.stops();
    const stays = here !== null && (focused || board.lit.has(here));
    const entry = stays ? here : stops[0];
    const before = this.handles;
    this.handles = new Map();
    for (const space of stays ? [...stops, here] : stops) {
      const [handle, lit] = [board.handle(space), board.lit.get(space)];
      if (!handle) continue;
      this.handles.set(handle, space);
      const what = board.options.label?.(space) ?? board.spaces[space].name;
      mark(handle, {
        role: lit ? "button" : "img",
        tabindex: space === entry ? "0" : "-1",
        "aria-label": lit ? t(`lit.${lit}`, { what }) : what,
        "data-next": lit,
      });
    }
    if (focused) board.handle(entry)?.focus({ preventScroll: true });
    for (const handle of before.keys()) if (!this.handles.has(handle)) mark(handle, UNMARKED);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { board, space } = this;
    const { key } = event;
    if (space === null || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" || key === " ") board.options.click(space);
    else if (key in PAGES) this.go(this.following(space, PAGES[key]));
    else if (key in ARROWS)
      this.go(this.toward(space, ARROWS[key], event.shiftKey ? [...board.spaces.keys()] : this.stops()));
    else return;
    event.preventDefault();
  }

  /** @param {number | undefined} space */
  go(space) {
    if (space === undefined) return;
    this.space = this.board.ground.kept = space;
    this.board.ground.draw();
    this.update(true);
  }

  /** The next place on offer, or the one before. @param {number} space @param {number} step */
  following(space, step) {
    const offered = [...this.board.lit.keys()].sort((one, other) => step * (one - other));
    return offered.find((other) => step * (other - space) > 0) ?? offered.at(0);
  }

  /** The nearest that lies that way; straight ahead counts as nearer. @param {number} from @param {number[]} way @param {number[]} spaces */
  toward(from, [right, down], spaces) {
    const { view, spaces: all } = this.board;
    let [best, least] = [from, Infinity];
    for (const space of spaces) {
      const [x, y] = view.at(all[space].q - all[from].q, all[space].r - all[from].r);
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down - y * right)];
      if (ahead > 1 && ahead + 2 * aside < least) [best, least] = [space, ahead + 2 * aside];
    }
    return best;
  }
}
