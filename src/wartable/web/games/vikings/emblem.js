import { svg } from "../../lib/dom.js";

const path = (/** @type {string} */ d, /** @type {string} */ fill) => svg("path", { d, fill });

/** A longship under sail, with its mast at x = 150 and its deck at y = 102. */
export function longship() {
  return [
    path("M148 10h4v98h-4z", "#3b2a1a"),
    path("M106 20h88q10 34 0 66h-88q10-32 0-66z", "#f1e6cb"),
    [118, 143, 168].map((x) => path(`M${x} 20h13q10 34 0 66h-13q10-32 0-66z`, "#c9372c")),
    path(
      "M58 58q14-2 12 14-2 30 26 30h108q24 0 20-30-2-18 12-20l14 8-14 4q16 58-30 62H96Q52 124 62 70z",
      "#7a5129",
    ),
  ];
}

export function emblem() {
  return svg(
    "svg",
    // eslint-disable-next-line no-restricted-syntax -- a value of SVG's, which only looks like a phrase
    { viewBox: "0 0 320 150", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
    path("M0 0h320v150H0z", "#24516a"),
    path("M236 112l18-30 20-6 14-14 32-4v60z", "#7f9a68"),
    longship(),
    [102, 121, 140, 159, 178, 197].map((cx, at) =>
      svg("circle", { cx, cy: 105, r: 8, fill: at % 2 ? "#e3b04b" : "#33363b", stroke: "#1d140b" }),
    ),
    path("M0 122q20-10 40 0t40 0 40 0 40 0 40 0 40 0 40 0 40 0v28H0z", "#37708a"),
  );
}
