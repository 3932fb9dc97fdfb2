import { button, fill, h } from "../lib/dom.js";
import { t } from "./words.js";

const PAGE = 200;

/** The events so far. Only the latest are in the page, and earlier ones come on request. */
export class Log {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** @type {GameEvent[]} */
    this.events = [];
    /** How many events it may show, and how many there are up to its last line. */
    this.limit = Infinity;
    this.end = 0;
    this.lines = h("ol");
    this.earlier = button(t("log.earlier"), () => this.showEarlier(), { class: "quiet", hidden: true });
    this.element = h(
      "section",
      { class: "log", "aria-label": t("log"), tabindex: 0 },
      this.earlier,
      this.lines,
    );
    this.following = true;
    let top = 0;
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      // Only scrolling up stops the following: a scroll event also comes when the panel above grows.
      if (scrollHeight - scrollTop - clientHeight < 60) this.following = true;
      else if (scrollTop < top) this.following = false;
      top = scrollTop;
    });
    new ResizeObserver(() => this.follow()).observe(this.element);
  }

  /** @param {GameEvent[]} events @param {boolean} afresh */
  add(events, afresh) {
    this.events = afresh ? events : this.events.concat(events);
    this.draw(afresh);
  }

  /** In a replay, it ends where the board stands. @param {number | null} count Of the events by then. */
  stopAt(count) {
    this.limit = count ?? Infinity;
    this.following = true;
    this.draw(this.limit < this.end);
  }

  /** @param {boolean} afresh */
  draw(afresh) {
    if (afresh) {
      fill(this.lines);
      [this.end, this.following] = [0, true];
    }
    const fresh = this.events.slice(this.end, this.limit);
    this.end += fresh.length;
    this.lines.append(...fresh.slice(this.following ? -PAGE : 0).map((event) => this.line(event)));
    while (this.following && this.lines.children.length > PAGE) this.lines.firstChild?.remove();
    this.earlier.hidden = this.lines.children.length >= this.end;
    this.follow();
  }

  follow() {
    if (this.following) this.element.scrollTop = this.element.scrollHeight;
  }

  showEarlier() {
    const end = this.end - this.lines.children.length;
    this.following = false;
    this.lines.prepend(...this.events.slice(Math.max(0, end - PAGE), end).map((event) => this.line(event)));
    this.earlier.hidden = end <= PAGE;
  }

  /** @param {GameEvent} event */
  line(event) {
    return h("li", { "data-event": event.key.replace("event.", "") }, this.table.words(event.parts));
  }
}
