// The cards to draft from. They cover a hex board, and are one tab stop.

import { button, fill, h, segments } from "../../lib/dom.js";
import { cardLegend, oneTabStop } from "./cards.js";
import { mark } from "./ground.js";
import { t } from "./words.js";

export class Market {
  /**
   * @param {Table} table @param {import("../hex.js").HexBoard} board
   * @param {() => {group: string, card: string, face: Child}[]} stock `card` is that of the action `draft`.
   */
  constructor(table, board, stock) {
    this.table = table;
    this.board = board;
    this.stock = stock;
    this.element = h("div", { class: "hex-market", hidden: true });
    board.element.append(this.element);
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    /** Whether the player looks at the cards, and not at the field. */
    this.browsing = true;
  }

  /** @param {boolean} drafting */
  update(drafting) {
    const { board, element } = this;
    const shown = drafting && this.browsing;
    element.hidden = !shown;
    for (const covered of [board.picture, board.panZoom.controls]) covered.toggleAttribute("inert", shown);
    if (shown && !this.buttons.length) this.build();
    const open = new Set(this.table.state.choices.map(({ action }) => action.card));
    for (const each of this.buttons) {
      const offered = shown && open.has(each.dataset.card);
      mark(each, { "data-next": offered && "draft", "aria-disabled": !offered && "true" });
    }
  }

  build() {
    const { table } = this;
    /** @type {Map<string, HTMLButtonElement[]>} */
    const groups = new Map();
    for (const { group, card, face } of this.stock()) {
      // A card that is not on offer is asked for too, so that the server says why not.
      const draft = () => table.state.choices.length && table.act({ type: "draft", card });
      groups.set(group, [...(groups.get(group) ?? []), button(face, draft, { "data-card": card })]);
    }
    this.buttons = [...groups.values()].flat();
    oneTabStop(this.buttons);
    fill(
      this.element,
      cardLegend(this.buttons),
      [...groups].map(([group, buttons]) => [h("h2", {}, group), buttons]),
    );
  }

  /** For the bar. */
  tools() {
    /** @type {[boolean, string][]} */
    const sights = [
      [true, t("show.cards")],
      [false, t("show.field")],
    ];
    return segments(t("show"), sights, this.browsing, (browsing) => {
      this.browsing = browsing;
      this.update(true);
    });
  }
}
