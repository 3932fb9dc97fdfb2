// A table's clock: its settings, and the time that is left.

import { dropdown, h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { t } from "./words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const SPANS = [MINUTE, 3 * MINUTE, 10 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];

/** The seconds by which this device's clock is behind the server's. */
let behind = 0;

/** @param {number} time */
export function setServerTime(time) {
  behind = time - Date.now() / 1000;
}

/** @param {number} moment By the server's clock. */
export function secondsUntil(moment) {
  return moment - Date.now() / 1000 - behind;
}

/** In its two largest units, and never more than it is. @param {number} seconds */
function span(seconds) {
  /** @type {[number, string][]} */
  const parts = [
    [seconds / DAY, "days"],
    [(seconds % DAY) / HOUR, "hours"],
    [(seconds % HOUR) / MINUTE, "minutes"],
    [seconds % MINUTE, "seconds"],
  ];
  const first = parts.findIndex(([count]) => count >= 1);
  const shown = parts.slice(first, first + 2).filter(([count]) => count >= 1);
  const words = shown.map(([count, unit]) => t(`span.${unit}`, { n: Math.floor(count) }));
  return words.join(" ") || t("span.seconds", { n: 0 });
}

/** @returns {ClockRules} */
export function byPostClock() {
  return { move: 2 * DAY, battle: DAY, quiet: null, zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

/** @param {GameInfo} game @param {ClockRules | null} rules @param {(rules: ClockRules | null) => void} set */
export function clockEditor(game, rules, set) {
  const draft = { ...byPostClock(), move: 0, battle: null, ...rules };
  const changed = () => {
    more.hidden = !draft.move;
    set(draft.move ? { ...draft, quiet: draft.quiet?.[0] === draft.quiet?.[1] ? null : draft.quiet } : null);
  };
  const spans = (/** @type {string} */ label, /** @type {"move" | "battle"} */ field) =>
    h(
      "label",
      { class: "row" },
      label,
      dropdown(
        label,
        [
          ["0", t("clock.no-limit")],
          ...SPANS.map((seconds) => /** @type {[string, string]} */ ([String(seconds), span(seconds)])),
        ],
        String(draft[field] ?? 0),
        (value) => {
          Object.assign(draft, { [field]: Number(value) || null });
          changed();
        },
      ),
    );
  const hour = (/** @type {string} */ label, /** @type {number} */ end) =>
    dropdown(
      label,
      Array.from({ length: 24 }, (_, at) => [String(at), `${at}:00`]),
      String(draft.quiet?.[end] ?? 0),
      (value) => {
        draft.quiet = (draft.quiet ?? [0, 0]).with(end, Number(value));
        changed();
      },
    );
  const more = h(
    "div",
    { class: "stacked", hidden: !draft.move },
    game.nests && spans(t("clock.battle"), "battle"),
    h(
      "div",
      { class: "row" },
      t.parts("clock.quiet", {
        from: hour(t("clock.quiet-from"), 0),
        until: hour(t("clock.quiet-until"), 1),
      }),
    ),
    h("small", {}, t("clock.meaning", { zone: draft.zone })),
  );
  return h("div", { class: "stacked" }, spans(t("clock.move"), "move"), more);
}

/** Counts down to a deadline, once `tickClocks` runs. @param {number} deadline */
export function countdown(deadline) {
  return h(
    "time",
    {
      "data-deadline": deadline,
      tip: t("clock.until", { time: new Date(1000 * deadline).toLocaleString(language) }),
    },
    left(deadline),
  );
}

/** @param {number} deadline */
function left(deadline) {
  return t("clock.left", { span: span(Math.max(0, secondsUntil(deadline))) });
}

export function tickClocks() {
  setInterval(() => {
    for (const shown of document.querySelectorAll("[data-deadline]"))
      shown.textContent = left(Number(shown.getAttribute("data-deadline")));
  }, 1000);
}
