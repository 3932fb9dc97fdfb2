import { svg } from "../../lib/dom.js";
import { seatShape, seatStyle } from "../../lib/seats.js";

const MERIDIANS = "M-56 0H56M-48-28H48M-48 28H48M0-56V56M0-56Q-58 0 0 56Q58 0 0-56";
const CONTINENTS = [
  "M-47-27-33-42l15-3 5 8-9 8 2 9-9 6 3 9-9-5-6-11z",
  "M-26-1-13 2l7 10-7 12-5 20-6-6-1-18-6-9z",
  "M2-35 14-46l19 4 15 16 4 16-10 6-5-9-8 8-8-13-11 2z",
  "M4-11l14 1 9 13-4 16-7 15-6-6-1-16-11-8z",
  "M33 20l11-4 3 9-8 9-8-5z",
];

/** A globe among four armies. */
export function emblem() {
  const ink = { stroke: "#11181d", "stroke-linejoin": "round" };
  const army = (/** @type {number} */ seat) =>
    svg("path", {
      ...ink,
      d: seatShape(seat),
      "stroke-width": 0.1,
      style: { ...seatStyle(seat), fill: "var(--seat)" },
      transform: `translate(${seat % 2 ? 105 : -105} ${seat < 2 ? -32 : 32}) scale(20)`,
    });
  return svg(
    "svg",
    { viewBox: "-160 -75 320 150", "aria-hidden": "true" },
    svg("rect", { x: -160, y: -75, width: 320, height: 150, fill: "#24516a" }),
    svg("path", { d: "M-105-32 105 32M-105 32 105-32", stroke: "#d6e9ee", "stroke-dasharray": "2 5" }),
    svg("circle", { ...ink, r: 56, fill: "#4d8aa5", "stroke-width": 2 }),
    svg("path", { d: MERIDIANS, fill: "none", stroke: "#ffffff55" }),
    CONTINENTS.map((d) => svg("path", { ...ink, d, fill: "#e6d8b2" })),
    [0, 1, 2, 3].map(army),
  );
}
