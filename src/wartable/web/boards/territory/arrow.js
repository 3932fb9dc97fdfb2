import { svg } from "../../lib/dom.js";

/**
 * An arrow between two capitals; in two parts if their border goes round the back.
 * @param {World} world @param {number} source @param {number} target @param {number} unit
 */
export function arrow(world, source, target, unit) {
  const [from, to] = [source, target].map((id) => world.territories[id].capital);
  const round = world.routes.find(
    ({ ends, exits }) => exits.length && ends.includes(source) && ends.includes(target),
  );
  if (!round) return leg(from, to, unit);
  const [out, back] = round.ends[0] === source ? round.exits : round.exits.toReversed();
  return [leg(from, out, unit), leg(back, to, unit)];
}

/** @param {number[]} from @param {number[]} to @param {number} unit */
function leg([x, y], [toX, toY], unit) {
  const tip = Math.hypot(toX - x, toY - y) / unit - 32;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M20-4L${tip - 30}-8V-21L${tip} 0L${tip - 30} 21V8L20 4Z`;
  return svg("path", { d, transform: `translate(${x} ${y}) rotate(${angle}) scale(${unit})` });
}
