// Changes to a draft's territories and borders.

import { listOf, recordsIn } from "../../drafts.js";

/** @type {BorderKind[]} */
const KINDS = ["borders", "one_way", "lanes"];

/** @param {any} value @param {number} usual */
export function numberOr(value, usual) {
  return Number.isFinite(value) ? Math.round(value) : usual;
}

/** Gives a draft from anywhere the form that the editor needs. @param {any} graph @param {BorderKind[]} kinds @param {number[]} size */
export function mend(graph, kinds, size) {
  graph.territories = recordsIn(graph.territories);
  for (const land of graph.territories) {
    land.name = String(land.name ?? "");
    land.at = within(
      size.map((side, axis) => numberOr(land.at?.[axis], side / 2)),
      size,
    );
    if (typeof land.outline !== "string") delete land.outline;
  }
  const known = (/** @type {any} */ end) => Number.isInteger(end) && end in graph.territories;
  for (const kind of kinds) {
    graph[kind] = listOf(graph[kind]).filter(
      (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(known) && pair[0] !== pair[1],
    );
  }
  if (!/^data:image\/(png|jpeg|webp);base64,/.test(graph.picture)) delete graph.picture;
}

/** The nearest whole point on the board. @param {number[]} point @param {number[]} size */
export function within(point, size) {
  return point.map((at, axis) => Math.round(Math.min(size[axis], Math.max(0, at))));
}

/** @param {DraftGraph} graph @returns {{kind: BorderKind, ends: number[]}[]} */
export function allBorders(graph) {
  return KINDS.flatMap((kind) => (graph[kind] ?? []).map((ends) => ({ kind, ends })));
}

/** Replaces whatever joins the two. @param {DraftGraph} graph @param {number[]} ends @param {BorderKind | null} kind */
export function setBorder(graph, ends, kind) {
  for (const other of KINDS) {
    const pairs = graph[other];
    if (pairs) graph[other] = pairs.filter((pair) => !ends.every((end) => pair.includes(end)));
  }
  if (kind) graph[kind]?.push(ends);
}

/** Draws the border, or takes it away if it is there. @param {DraftGraph} graph @param {number[]} ends @param {BorderKind} kind */
export function toggleBorder(graph, ends, kind) {
  const ways = kind === "one_way" ? [ends.join()] : [ends.join(), ends.toReversed().join()];
  setBorder(graph, ends, graph[kind]?.some((pair) => ways.includes(pair.join())) ? null : kind);
}

/** @param {DraftGraph} graph @param {number} id */
export function removeTerritory(graph, id) {
  const moved = (/** @type {number} */ other) => (other > id ? other - 1 : other);
  graph.territories.splice(id, 1);
  for (const kind of KINDS) {
    const pairs = graph[kind];
    if (pairs) graph[kind] = pairs.filter((pair) => !pair.includes(id)).map((pair) => pair.map(moved));
  }
  graph.sides &&= graph.sides.map((side) =>
    side.map((sector) => {
      const owner = Number(sector.slice(1));
      return sector === "~" || owner === id ? "~" : sector[0] + moved(owner);
    }),
  );
}

/** @param {DraftGraph} graph @param {number[]} point */
export function nearest({ territories }, [x, y]) {
  const distances = territories.map(({ at }) => Math.hypot(at[0] - x, at[1] - y));
  return distances.indexOf(Math.min(...distances));
}
