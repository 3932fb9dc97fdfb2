import { vignette } from "../../boards/territory/vignette.js";
import { svg } from "../../lib/dom.js";
import { seatShape, seatStyle } from "../../lib/seats.js";

/** @type {[string, number, number, number, number][]} An outline, its owner, its counter's place and number. */
const LANDS = [
  ["M28 52 44 30l26-8 20 9 14-4 6 22-12 20-24 4-16 12-22-9z", 0, 68, 50, 7],
  ["M58 85 74 73l24-4 12-20 22 8 8 22-14 16 4 20-24 12-18-12-20 2z", 0, 102, 93, 3],
  ["M176 40 196 22l30 4 12 14-4 24-22 12-24-4-14-14z", 1, 206, 49, 2],
  ["M238 40 262 30l28 14 4 26-18 14-22-4-20-16z", 3, 264, 57, 4],
  ["M188 72 212 76l22-12 20 16 22 4-8 24-26 6-12 16-26-6-4-22-16-12z", 2, 228, 96, 5],
];

const NUMBER = { fill: "var(--on-seat)", font: "700 35px var(--sans)" };
const LANES = "M132 60Q155 44 175 52M138 84Q160 98 186 90";

/** Two islands, and the tanks that hold them. */
export function emblem() {
  return vignette(
    LANDS,
    svg("path", {
      d: LANES,
      fill: "none",
      stroke: "#d6e9ee",
      "stroke-width": 2.5,
      "stroke-dasharray": "3 6",
    }),
    LANDS.map(([, seat, x, y, tanks]) =>
      svg(
        "g",
        { transform: `translate(${x} ${y}) scale(.38)`, style: seatStyle(seat) },
        svg("path", {
          d: seatShape(seat),
          transform: "scale(30)",
          stroke: "#11181d",
          "stroke-width": 0.1,
          style: { fill: "var(--seat)" },
        }),
        svg("text", { y: 12, "text-anchor": "middle", style: NUMBER }, tanks),
      ),
    ),
  );
}
