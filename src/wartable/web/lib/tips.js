// Shows what an element says of itself (its `tip`) when it is pointed at, focused or tapped.

import { h } from "./dom.js";

const HOVER_MS = 350;
const TAP_MS = 5000;
const MARGIN = 8;

export function showTips() {
  // Screen readers get the same text as the element's description.
  const tip = h("div", { class: "tip", popover: "manual", "aria-hidden": "true" });
  /** @type {Element | null} */
  let subject = null;
  let timer = 0;

  function hide() {
    clearTimeout(timer);
    subject = null;
    tip.remove();
  }

  function show() {
    const text = subject?.isConnected && subject.getAttribute("aria-description");
    if (!subject || !text) return hide();
    tip.textContent = text;
    document.body.append(tip);
    tip.showPopover();
    const { left, width, top, bottom } = subject.getBoundingClientRect();
    const x = Math.min(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth - MARGIN);
    const above = top - tip.offsetHeight - MARGIN;
    const y = above >= MARGIN ? above : Math.min(bottom + MARGIN, innerHeight - tip.offsetHeight - MARGIN);
    tip.style.translate = `${Math.max(MARGIN, x)}px ${y}px`;
  }

  /** @param {Event} event */
  const explained = ({ target }) => (target instanceof Element ? target.closest("[aria-description]") : null);

  /** @param {Event} event */
  function dwell(event) {
    if (explained(event) === subject) return;
    hide();
    subject = explained(event);
    if (subject) timer = setTimeout(show, HOVER_MS);
  }

  addEventListener("pointerover", (event) => event.pointerType !== "touch" && dwell(event));
  addEventListener("focusin", (event) => explained(event)?.matches(":focus-visible") && dwell(event));
  addEventListener("keydown", hide);
  addEventListener("scroll", hide, { capture: true });
  addEventListener(
    "pointerdown",
    (event) => {
      hide();
      // A tap on a button is meant to press it.
      if (event.pointerType !== "touch" || explained(event)?.closest("button, a")) return;
      subject = explained(event);
      show();
      timer = setTimeout(hide, TAP_MS);
    },
    { capture: true },
  );
}
