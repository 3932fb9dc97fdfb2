// What a user's map adds to the atlas: its pictures, its continents' tints and names, and routes over land.

import { svg } from "../lib/dom.js";
import { seatShape, seatStyle } from "../lib/seats.js";
import { t } from "./territory/words.js";

const LABEL_LETTERS = 24;

/** Hues that stay far apart, however many there are. @param {number} region */
export function tint(region) {
  return `oklch(${[0.8, 0.72, 0.86][region % 3]} 0.11 ${(95 + region * 137.5) % 360})`;
}

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text;
}

/** @param {World} world */
export function plates(world) {
  return world.look?.plates.map(({ region, size: [width, height], picture }) =>
    svg("image", {
      class: "plate",
      href: picture,
      width,
      height,
      preserveAspectRatio: "none",
      transform: `matrix(${world.regions[region].frame.join(" ")})`,
    }),
  );
}

const numbersIn = (/** @type {string} */ path) => (path.match(/-?[\d.]+/g) ?? []).map(Number);
let ribbons = 0;

/** A band of a continent's tint inside its outline, as in an atlas. @param {string} d @param {string} colour */
export function ribbon(d, colour) {
  const id = `ribbon-${ribbons++}`;
  return [
    svg("clipPath", { id }, svg("path", { d, "clip-rule": "evenodd" })),
    svg("path", { class: "ribbon", d, "clip-path": `url(#${id})`, style: { "--tint": colour } }),
  ];
}

/** The head at the end of a path, which its last four numbers aim. @param {string} path @param {number} unit */
function arrowHead(path, unit) {
  const [fromX, fromY, x, y] = numbersIn(path).slice(-4);
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle}) scale(${unit})`;
  return svg("path", { class: "head", d: "M5 0L-24-13L-17 0L-24 13Z", transform });
}

/** @param {string} path */
function ends(path) {
  const numbers = numbersIn(path);
  return [numbers.slice(0, 2), numbers.slice(-2)];
}

/** A line that shows on land, at sea and on a picture. @param {string} kind @param {string} d @param {number} unit */
export function routeLine(kind, d, unit) {
  return svg(
    "g",
    { class: `route by-${kind}` },
    svg("path", { class: "casing", d }),
    svg("path", { class: "line", d }),
    kind === "one-way" && arrowHead(d, unit),
    kind === "sea" && ends(d).map(([cx, cy]) => svg("circle", { cx, cy, r: 7 * unit })),
  );
}

/** A continent's name and bonus, in its holder's colour and with his mark. @param {World} world @param {number} region @param {number} holder @param {number} unit */
export function continentLabel(world, region, holder, unit) {
  if (world.look?.plates.length) return null;
  const { name, bonus, label } = world.regions[region];
  const text = `${shortened(name, LABEL_LETTERS)} +${bonus}`;
  const width = 12.5 * text.length + 30;
  return svg(
    "g",
    {
      class: "continent-label",
      transform: `translate(${label.join(" ")}) scale(${unit})`,
      tip: t("region.tip", { name, bonus }),
      style: { "--tint": tint(region), ...(holder >= 0 && seatStyle(holder)) },
    },
    svg("rect", { x: -width / 2, y: -19, width, height: 38, rx: 19 }),
    holder >= 0 &&
      svg("path", { d: seatShape(holder), transform: `translate(${-width / 2 - 4} 0) scale(14)` }),
    svg("text", { y: 8 }, text),
  );
}

/** A long name goes on two lines, split near its middle. @param {string} name */
export function nameLines(name) {
  const text = shortened(name, 26);
  const breaks = [...text.matchAll(/[ -]/g)].map(({ index }) => index + 1);
  const [at] = breaks.sort(
    (one, other) => Math.abs(2 * one - text.length) - Math.abs(2 * other - text.length),
  );
  const lines = text.length > 11 && at ? [text.slice(0, at), text.slice(at)] : [shortened(text, 16)];
  const size = Math.min(22, Math.round(240 / Math.max(1, ...lines.map((line) => line.length))));
  return lines.map((line, row) =>
    svg("tspan", { x: 0, dy: row ? size : size - 26, "font-size": size }, line),
  );
}
