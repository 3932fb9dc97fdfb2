// Where a hex with a level lies in the picture, from one of four sides or from above.

/** From a hex's centre to a corner. */
export const RADIUS = 40;
/** Seen from its ends, a board has height to spare on an upright screen, and so is tilted less. */
const TILTS = [0.76, 0.86];

/** Clockwise from east, as in the hexgrid kit. */
export const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];

/** Such as `C4`, as in the hexgrid kit. @param {number} column @param {number} row */
export function hexName(column, row) {
  const first = column < 26 ? "" : String.fromCharCode(64 + Math.floor(column / 26));
  return `${first}${String.fromCharCode(65 + (column % 26))}${row + 1}`;
}

export class Projection {
  /** @param {number} rise The height of a level in the picture. @param {number} turns Quarters, clockwise. @param {boolean} flat */
  constructor(rise, turns, flat) {
    this.rise = flat ? 0 : rise;
    this.turns = turns;
    this.flat = flat;
    this.squash = flat ? 1 : TILTS[turns % 2];
  }

  /** @param {number} q @param {number} r @param {number} level */
  at(q, r, level = 0) {
    const [x, y] = this.laid(Math.sqrt(3) * RADIUS * (q + r / 2), 1.5 * RADIUS * r);
    return [x, y - level * this.rise];
  }

  /** A point of the ground, turned and tilted. @param {number} x @param {number} y */
  laid(x, y) {
    for (let turn = 0; turn < this.turns; turn++) [x, y] = [-y, x];
    return [x, y * this.squash];
  }

  /** Whether a point lies on the top of the hex at the origin. @param {number} x @param {number} y */
  covers(x, y) {
    const ground = [Math.abs(x), Math.abs(y) / this.squash];
    const [east, south] = this.turns % 2 ? ground.reverse() : ground;
    const across = east / Math.sqrt(3);
    return across <= RADIUS / 2 && across + south <= RADIUS;
  }

  /** From a hex's centre to the next one's. @param {number} direction */
  step(direction) {
    return this.at(STEPS[direction][0], STEPS[direction][1]);
  }

  /** Clockwise from the northern end of the eastern edge. */
  corners(scale = 1) {
    return STEPS.map((_, corner) => {
      const angle = (Math.PI * (2 * corner - 1)) / 6;
      return this.laid(scale * RADIUS * Math.cos(angle), scale * RADIUS * Math.sin(angle));
    });
  }

  /** The two ends of the edge in that direction. @param {number} direction */
  edge(direction) {
    const corners = this.corners();
    return [0, 1].map((end) => corners[(direction + end) % 6]);
  }

  outline(scale = 1) {
    return `${through(this.corners(scale))}z`;
  }
}

/** An SVG path through the points. @param {number[][]} points */
export function through(points) {
  return `M${points.map((point) => point.map((value) => value.toFixed(1)).join(" ")).join("L")}`;
}

/** The upright face from an edge, so far down the picture. @param {number[][]} edge @param {number} depth */
export function face([from, to], depth) {
  return `${through([from, to, [to[0], to[1] + depth], [from[0], from[1] + depth]])}z`;
}
