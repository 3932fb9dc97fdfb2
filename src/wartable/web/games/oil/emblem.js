// The game's picture on the home page: a derrick and a missile's trail against a low sun.

import { svg } from "../../lib/dom.js";

const DERRICK =
  "M62 128 80 34h8l18 94M76 34h16M84 34V24M77 52h14l-18 22h22l-27 26h32l-38 28M77 52l18 22M73 74l27 26M68 100l38 28";
const PUMP =
  "M176 128l12-34 12 34M160 104l56-18M163 104v24M213 80q12 4 9 22l-8-8zM223 100v28M156 116a7 7 0 1 0 14 0a7 7 0 1 0-14 0";

export function emblem() {
  const steel = { fill: "none", stroke: "#1c1a1f", "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg(
    "svg",
    { viewBox: "0 0 320 150", "aria-hidden": "true" },
    ["#3b3550", "#6b4552", "#a85a48", "#d9803f"].map((fill, band) =>
      svg("rect", { y: 32 * band, width: 320, height: 150 - 32 * band, fill }),
    ),
    svg("circle", { cx: 150, cy: 112, r: 52, fill: "#f6c15b" }),
    svg("path", {
      ...steel,
      d: "M304 128Q300 56 250 28",
      stroke: "#fbe9c8",
      "stroke-dasharray": "1 6",
      "stroke-width": 2.5,
    }),
    svg("path", {
      d: "M0-11Q4-6 3.5 3L7 9 2 7H-2L-7 9-3.5 3Q-4-6 0-11z",
      fill: "#fbe9c8",
      transform: "translate(238 22) rotate(-63)",
    }),
    svg("path", { ...steel, d: DERRICK, "stroke-width": 2.5 }),
    svg("path", { ...steel, d: PUMP, "stroke-width": 4 }),
    svg("path", { d: "M0 126q80-4 160 0t160-2v26H0z", fill: "#1c1a1f" }),
  );
}
