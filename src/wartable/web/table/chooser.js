// Turns clicks on places into one of the server's choices. It knows no rule.

export class Chooser {
  constructor() {
    /** @type {Choice[]} */
    this.choices = [];
    /** @type {Place[]} */
    this.picked = [];
    /** @type {Choice | null} A choice picked by its button. */
    this.named = null;
  }

  /** Keep as much of the picking as still leads somewhere, so that an attack can be repeated. @param {Choice[]} choices */
  offer(choices) {
    this.choices = choices;
    if (this.named && !choices.includes(this.named)) {
      this.named = choices.find((choice) => this.isNamed(choice)) ?? null;
    }
    while (this.picked.length && !this.beginning(this.picked).length) this.picked = this.picked.slice(0, -1);
  }

  /** By its action, since each state brings its choices anew. @param {Choice} choice */
  isNamed({ action }) {
    return this.named !== null && JSON.stringify(action) === JSON.stringify(this.named.action);
  }

  clear() {
    this.picked = [];
    this.named = null;
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.picked = choice.places;
    this.named = choice;
  }

  /** @param {Place[]} places */
  beginning(places) {
    return this.choices.filter((choice) => places.every((place, at) => choice.places[at] === place));
  }

  /** The picked places that a further click adds to: all, unless they are already a whole choice. */
  stem() {
    const longer = this.beginning(this.picked).some((choice) => choice.places.length > this.picked.length);
    return longer ? this.picked : this.picked.slice(0, -1);
  }

  /** Whether the click leads toward a choice, or takes the last pick back. @param {Place} place */
  click(place) {
    const onward = [[...this.stem(), place], [place]].find((places) => this.beginning(places).length);
    const again = this.picked.indexOf(place);
    const repeats = onward && onward.length > this.picked.length;
    if (again >= 0 && !repeats) this.picked = this.picked.slice(0, again);
    else if (onward) this.picked = onward;
    else return false;
    this.named = null;
    return true;
  }

  /** The choices that need no more clicks. */
  whole() {
    return this.beginning(this.picked).filter((choice) => choice.places.length === this.picked.length);
  }

  /** @returns {Picking} */
  picking() {
    const candidates = this.beginning(this.picked);
    const stem = this.stem();
    const next = new Set(
      this.beginning(stem).flatMap((choice) => choice.places.slice(stem.length, stem.length + 1)),
    );
    const alone =
      candidates.length === 1 && this.whole().length === 1 && (this.picked.length || candidates[0].amounts);
    return {
      picked: this.picked,
      next: [...next],
      candidates,
      chosen: this.named ?? (alone ? candidates[0] : null),
    };
  }
}
