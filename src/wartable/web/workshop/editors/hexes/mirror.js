// The symmetries that make a map fair. A seat's counterpart under image number n is `seat ^ n`.

import { hexName } from "../../../boards/hex/projection.js";
import { listOf } from "../../drafts.js";
import { cellOf, UPPER } from "./draft.js";

/** @typedef {import("./draft.js").Cell} Cell */
/** @typedef {import("./draft.js").Draft} Draft */

/** For each image, whether it is flipped across and down. */
export const MIRRORS = {
  none: [],
  turn: [[1, 1]],
  across: [[1, 0]],
  down: [[0, 1]],
  four: [
    [1, 0],
    [1, 1],
    [0, 1],
  ],
};

export class Mirror {
  /** @param {keyof typeof MIRRORS} kind @param {Draft} draft */
  constructor(kind, { width, height }) {
    this.kind = kind;
    this.flips = [[0, 0], ...MIRRORS[kind]];
    // Across is counted in half hexes. The sums are such that a hex's image is a hex.
    this.down = height - 1 - (kind === "turn" ? 0 : (height - 1) % 2);
    this.across = 2 * width - 2 + (kind === "turn" ? this.down % 2 : 0);
  }

  /** The cell itself, and then its images, which may lie off the map. @param {Cell} cell @returns {Cell[]} */
  images([column, row]) {
    const x = 2 * column + (row & 1);
    return this.flips.map(([across, down]) => [
      (across ? this.across - x : x) >> 1,
      down ? this.down - row : row,
    ]);
  }

  /** Whether the cell is the one of its images that the others are copied from. @param {Cell} cell */
  leads(cell) {
    const rank = (/** @type {Cell} */ [column, row]) => (2 * column + (row & 1)) * 1000 + row;
    return this.images(cell).every((image) => rank(image) >= rank(cell));
  }

  /** Make the whole map symmetric. Hexes whose image is off the map go. @param {Draft} draft */
  impose(draft) {
    const cells = draft.rows.flatMap((row, r) => row.map((_, column) => /** @type {Cell} */ ([column, r])));
    for (const cell of cells) {
      const images = this.images(cell);
      if (!images.every((image) => draft.contains(image))) draft.rows[cell[1]][cell[0]] = null;
      else if (this.leads(cell)) {
        const [ground, bridge] = [draft.ground(cell), draft.bridges[hexName(...cell)]];
        for (const [column, row] of images) {
          draft.rows[row][column] = ground && { ...ground };
          if (bridge) draft.bridges[hexName(column, row)] = { ...bridge };
          else delete draft.bridges[hexName(column, row)];
        }
      }
    }
    this.imposeMarks(draft);
  }

  /** @param {Draft} draft */
  imposeMarks(draft) {
    const leads = (/** @type {string} */ name) => this.leads(/** @type {Cell} */ (cellOf(name)));
    const images = (/** @type {string} */ name) =>
      this.images(/** @type {Cell} */ (cellOf(name))).map(
        (cell) => (draft.contains(cell) ? hexName(...cell) : "") + (name.endsWith(UPPER) ? UPPER : ""),
      );
    const spread = (/** @type {string[]} */ names) => names.filter(leads).flatMap(images);
    const keyed = (/** @type {Record<string, any>} */ table) =>
      Object.fromEntries(
        Object.keys(table).flatMap((name) => spread([name]).map((image) => [image, table[name]])),
      );
    const pairs = (/** @type {string[][]} */ all) => {
      const copies = all
        .filter((ends) => ends.some(leads))
        .flatMap(([one, other]) => images(one).map((image, at) => [image, images(other)[at]]));
      return [...new Map(copies.map((ends) => [[...ends].sort().join(), ends])).values()];
    };
    /** One seat's hexes are kept, and the others' become their images. @param {string[][]} groups */
    const seated = (groups) => {
      const own = groups.find((group) => group.some(leads)) ?? groups.find((group) => group.length) ?? [];
      return this.flips.map((_, seat) => own.map((name) => images(name)[seat]));
    };
    Object.assign(draft, { ruins: pairs(draft.ruins), ladders: pairs(draft.ladders) });
    Object.assign(draft, { doors: spread(draft.doors), castle: spread(draft.castle) });
    Object.assign(draft, { glyphs: keyed(draft.glyphs), crystals: keyed(draft.crystals) });
    Object.assign(draft, { zones: seated(draft.zones), hives: seated(draft.hives).slice(0, 2) });
    draft.portals = seated(draft.portals.map((name) => [name])).flat();
    const hold = draft.goal("hold");
    if (hold?.hexes) hold.hexes = spread(listOf(hold.hexes));
  }
}
