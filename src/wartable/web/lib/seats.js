// Each seat has a colour and a shape, so that owners differ without colour too.

import { h, svg } from "./dom.js";

/** Outlines about 2 across, centred on the origin, each with room for a number. */
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
  "M-.7-.9h1.4q.2 0 .2.2v1.4q0 .2-.2.2h-1.4q-.2 0-.2-.2v-1.4q0-.2.2-.2z",
  "M-1.1 0-.55-.95h1.1L1.1 0 .55.95h-1.1z",
  "M0-1.2 1.2 0 0 1.2-1.2 0z",
  "M-.92-.88H.92V.2Q.92.8 0 1.15-.92.8-.92.2z",
  "M0-1.12 1.07-.34.66.92H-.66L-1.07-.34z",
  "M-.7-.85H.7L1.10.85h-2.200z",
  "M-1-.9h2L.8 0 1 .9h-2L-.8 0z",
];

/** The CSS variables `--seat` and `--on-seat`, for a `style`. @param {number} seat */
export function seatStyle(seat) {
  const name = seat < 0 ? "none" : seat % SHAPES.length;
  return { "--seat": `var(--seat-${name})`, "--on-seat": `var(--on-seat-${name}, #fff)` };
}

/** The path of a seat's shape, with a radius of about 1. @param {number} seat */
export function seatShape(seat) {
  return SHAPES[Math.max(0, seat) % SHAPES.length];
}

/**
 * A game whose pieces have a look of their own gives it to the seat.
 * @param {number} seat @param {string} colour One that white can be read on. @param {string} shape
 */
export function dressSeat(seat, colour, shape) {
  SHAPES[seat] = shape;
  document.body.style.setProperty(`--seat-${seat}`, colour);
  document.body.style.setProperty(`--on-seat-${seat}`, "#fff");
}

/** @param {number} seat */
export function seatMark(seat) {
  const attributes = {
    class: "seat-mark",
    viewBox: "-1.3 -1.3 2.6 2.6",
    style: seatStyle(seat),
    "aria-hidden": "true",
  };
  return svg("svg", attributes, svg("path", { d: seatShape(seat) }));
}

/** @param {number} seat @param {string} name */
export function seatName(seat, name) {
  return h("span", { class: "seat-name" }, seatMark(seat), h("bdi", {}, name));
}

/** The bot that takes a seat unless another is asked for. @param {GameInfo} game */
export function usualBot({ bots }) {
  return bots.includes("normal") ? "normal" : bots[0];
}
