import { svg } from "../../lib/dom.js";
import { ICONS } from "./art.js";
import { t } from "./words.js";

/** @param {string} face @param {string} wanted The symbol that counts in this roll. Others are pale. */
export function symbolDie(face, wanted = face) {
  return svg(
    "svg",
    {
      class: `die bb-die ${face === wanted ? face : ""}`,
      viewBox: "0 0 24 24",
      role: "img",
      "aria-label": t(`face.${face}`),
    },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    svg("path", { d: ICONS[face] }),
  );
}
