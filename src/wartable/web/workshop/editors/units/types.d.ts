// What the editor of a roster needs of its game.

declare namespace Roster {
  /** A unit, or a part of one, as a pack spells it. A draft's may be faulty. */
  type Fields = Record<string, any>;

  interface Game {
    id: string;
    noun: string;
    /** The field that holds a unit's cost. */
    cost: string;
    /** The JSON Schema of that field. */
    costs: Fields;
    builtIn: Fields[];
    blank: Fields;
    units(): Fields[];
    /** These two are called within a change. */
    add(unit: Fields): void;
    remove(place: number): void;
    /** By which the lab finds the unit. */
    key(place: number): string;
    colour(unit: Fields): string | undefined;
    card(unit: Fields): Child;
    form(unit: Fields, form: import("./form.js").Form): Child;
  }

  interface Run {
    id: string;
    state: "running" | "done" | "stopped" | "failed";
    games: number;
    failure: string;
    words: string[];
    price: null | {
      games: number;
      fair: null | { value: number; low: number; high: number };
      unused: string[];
    };
  }
}
