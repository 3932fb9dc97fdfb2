import { dropdown, h, icon } from "../lib/dom.js";
import { t } from "./words.js";

/** The seconds before each move of a bot. @type {Record<string, number | null>} */
const PAUSES = { Paused: null, Slow: 1.4, Normal: 0.6, Fast: 0.18, Instant: 0 };
const ROBOT = "M4 7h12v9H4zM10 7V3M7.5 10v2.5M12.5 10v2.5M1.5 10v3M18.5 10v3";
const KEY = "wartable.pace";

/** The bots' speed, which this browser remembers. A pause is not remembered. */
export class Pace {
  /** @param {() => void} changed */
  constructor(changed) {
    const kept = localStorage.getItem(KEY) ?? "";
    this.name = Object.hasOwn(PAUSES, kept) ? kept : "Normal";
    const select = dropdown(
      t("pace"),
      Object.keys(PAUSES).map((name) => [name, t(`pace.${name.toLowerCase()}`)]),
      this.name,
      (name) => {
        this.name = name;
        if (this.pause() !== null) localStorage.setItem(KEY, name);
        changed();
      },
    );
    this.element = h("label", { class: "pace" }, icon(ROBOT), h("span", {}, t("pace.short")), select);
  }

  pause() {
    return PAUSES[this.name];
  }
}
