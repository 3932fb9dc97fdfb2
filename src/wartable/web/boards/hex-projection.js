// Where a hex with a level lies in the picture, from one of six sides or from above.

/** From a hex's centre to a corner. */
export const RADIUS = 40;
const TILT = 0.76;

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
  /** @param {number} rise The height of a level in the picture. @param {number} turns @param {boolean} flat */
  constructor(rise, turns, flat) {
    this.rise = flat ? 0 : rise;
    this.turns = turns;
    this.flat = flat;
    this.squash = flat ? 1 : TILT;
  }

  /** @param {number} q @param {number} r @param {number} level */
  at(q, r, level = 0) {
    for (let turn = 0; turn < this.turns; turn++) [q, r] = [-r, q + r];
    return [Math.sqrt(3) * RADIUS * (q + r / 2), 1.5 * RADIUS * r * this.squash - level * this.rise];
  }

  /** From a hex's centre to the next one's. @param {number} direction */
  step(direction) {
    return this.at(STEPS[direction][0], STEPS[direction][1]);
  }

  /** Clockwise from the one at the right and above, whichever way the board is turned. */
  corners(scale = 1) {
    return STEPS.map((_, corner) => {
      const angle = (Math.PI * (2 * corner - 1)) / 6;
      return [scale * RADIUS * Math.cos(angle), scale * RADIUS * Math.sin(angle) * this.squash];
    });
  }

  /** The two ends of the edge in that direction. @param {number} direction */
  edge(direction) {
    const corners = this.corners();
    return [0, 1].map((end) => corners[(direction + this.turns + end) % 6]);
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
