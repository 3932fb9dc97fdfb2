// A few lands at sea, for the games' emblems. It needs no style sheet, so the home page stays light.

import { svg } from "../../lib/dom.js";
import { seatStyle } from "../../lib/seats.js";

/** @param {[string, number, ...any[]][]} lands An outline and its owner. @param {Child[]} over */
export function vignette(lands, ...over) {
  const paint = "color-mix(in oklab, var(--seat) 62%, #f1e6cb)";
  return svg(
    "svg",
    { viewBox: "0 0 320 150", "stroke-linejoin": "round", "aria-hidden": "true" },
    svg("rect", { width: 320, height: 150, fill: "#24516a" }),
    lands.map(([d]) => svg("path", { d, stroke: "#37708a", "stroke-width": 13 })),
    lands.map(([d, seat]) =>
      svg("path", { d, stroke: "#2a241c", "stroke-width": 1.3, style: { ...seatStyle(seat), fill: paint } }),
    ),
    over,
  );
}
