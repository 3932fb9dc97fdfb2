// The keyboard on a board of many places: one tab stop, and arrow keys from place to place.

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const PAGES = { PageUp: -1, PageDown: 1 };
/** How much worse a step to the side counts than a step ahead. */
const SIDEWAYS = 2;

export class Cursor {
  /** @param {SVGElement[]} elements Each place's. @param {number[][]} spots */
  constructor(elements, spots) {
    this.elements = elements;
    this.spots = spots;
    this.all = elements.map((_, id) => id);
    this.offered = this.all;
    this.at = 0;
    elements.forEach((element, id) => element.setAttribute("tabindex", id ? "-1" : "0"));
  }

  /** Make a place the tab stop. @param {number} id */
  rest(id) {
    if (id === this.at) return;
    this.elements[this.at].setAttribute("tabindex", "-1");
    this.elements[id].setAttribute("tabindex", "0");
    this.at = id;
  }

  /** The places that the arrows visit. Focus that is on the board moves to them. @param {number[]} places */
  offer(places) {
    this.offered = places.length ? places.toSorted((one, other) => one - other) : this.all;
    if (this.offered.includes(this.at)) return;
    const followed = this.elements[this.at].matches(":focus-visible");
    this.rest(this.cheapest(this.offered, Math.hypot) ?? this.at);
    if (followed) this.focus();
  }

  focus() {
    this.elements[this.at].focus({ preventScroll: true });
  }

  /** Arrows go to the next place on offer that way, or with Shift to any; the page keys go through them in turn. @param {KeyboardEvent} event */
  move(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || !(key in ARROWS || key in PAGES)) return;
    event.preventDefault();
    const places = shiftKey ? this.all : this.offered;
    const next =
      key in PAGES
        ? places.at((places.indexOf(this.at) + PAGES[key]) % places.length)
        : this.toward(ARROWS[key], places);
    this.rest(next ?? this.at);
    this.focus();
  }

  /** @param {number[]} way @param {number[]} places */
  toward([right, down], places) {
    /** @param {number} spread How far to the side it looks, for each step ahead. */
    const within = (spread) =>
      this.cheapest(places, (x, y) => {
        const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
        return ahead > 0 && aside <= spread * ahead ? ahead + SIDEWAYS * aside : Infinity;
      });
    return within(1.5) ?? within(Infinity);
  }

  /** @param {number[]} places @param {(x: number, y: number) => number} cost Of a step from the cursor. */
  cheapest(places, cost) {
    const [x, y] = this.spots[this.at];
    const costs = places.map((id) => cost(this.spots[id][0] - x, this.spots[id][1] - y));
    const least = Math.min(...costs);
    return least < Infinity ? places[costs.indexOf(least)] : undefined;
  }
}
