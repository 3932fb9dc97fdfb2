// An arrow over the place to click next, since one lit hex among hundreds is easily missed.

import { svg } from "../lib/dom.js";

/** Boards pan and zoom without telling anyone. */
const FOLLOW_MS = 80;

export class Pointer {
  /** @param {() => Element | undefined} target */
  constructor(target) {
    this.target = target;
    this.timer = 0;
    this.element = svg(
      "svg",
      { class: "pointer", viewBox: "0 0 24 28", "aria-hidden": "true", hidden: true },
      svg("path", { d: "M8 2h8v11h6L12 26 2 13h6z" }),
    );
  }

  /** @param {boolean} wanted */
  show(wanted) {
    clearInterval(this.timer);
    this.element.toggleAttribute("hidden", true);
    if (wanted) this.timer = setInterval(() => this.follow(), FOLLOW_MS);
  }

  follow() {
    const target = this.target();
    const box = target?.getBoundingClientRect();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
    const inView = target?.closest(".stage")?.contains(document.elementFromPoint(x, y));
    this.element.toggleAttribute("hidden", !inView);
    if (box) this.element.style.translate = `${x}px ${y - Math.min(box.height / 2, 16)}px`;
  }
}
