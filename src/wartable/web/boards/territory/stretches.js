// A wide stroke is slow to paint, and is worked out whole for each tile of the screen that it touches.
// So the shallows follow a coarse coast, in short pieces.

const STRETCH = 20;

/** @param {string} line Straight lines, all absolute or all relative. */
function corners(line) {
  const numbers = (line.match(/-?[\d.]+/g) ?? []).map(Number);
  const relative = line.includes("l");
  const points = [numbers.slice(0, 2)];
  for (let at = 2; at < numbers.length; at += 2) {
    const [x, y] = relative ? points[points.length - 1] : [0, 0];
    points.push([x + numbers[at], y + numbers[at + 1]]);
  }
  return /z/i.test(line) ? [...points, points[0]] : points;
}

/** Pieces of a coast, without points closer than the gap. @param {string} coast @param {number} gap */
export function stretches(coast, gap) {
  if (/[^-\d.,\sMLlZz]/.test(coast)) return [coast];
  return (coast.match(/M[^M]+/g) ?? []).flatMap((line) => {
    const [first, ...others] = corners(line);
    const kept = [first];
    for (const [x, y] of others) {
      const [lastX, lastY] = kept[kept.length - 1];
      if (Math.hypot(x - lastX, y - lastY) > gap) kept.push([x, y]);
    }
    kept.push(...others.slice(-1));
    const pieces = [];
    for (let start = 0; start < kept.length - 1; start += STRETCH)
      pieces.push(`M${kept.slice(start, start + STRETCH + 1).join(" ")}`);
    return pieces;
  });
}
