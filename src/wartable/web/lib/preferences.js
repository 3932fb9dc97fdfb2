// What a person sets once for this browser: language, theme and motion.

import { closeButton, dialog, section } from "./dialog.js";
import { button, h, icon, segments } from "./dom.js";
import { language, LANGUAGES, setLanguage } from "./language.js";
import { t } from "./words.js";

const GLOBE = "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0h16M10 2q-7 8 0 16q7-8 0-16";

const stored = (/** @type {string} */ name) => localStorage.getItem(`wartable.${name}`) ?? "system";

export function applyPreferences() {
  const root = document.documentElement;
  root.lang = language;
  root.dataset.theme = stored("theme");
  root.dataset.motion = stored("motion");
}

/** Whether to leave animations out. */
export function stillness() {
  return stored("motion") === "reduced" || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} name @param {string[]} values Beside that of following the system. */
function setting(name, values) {
  /** @type {[string, string][]} */
  const labelled = values.map((value) => [value, t(`preferences.${name}.${value}`)]);
  const title = t(`preferences.${name}`);
  const set = (/** @type {string} */ value) => {
    localStorage.setItem(`wartable.${name}`, value);
    applyPreferences();
  };
  return section(
    title,
    segments(title, [["system", t("preferences.system")], ...labelled], stored(name), set),
  );
}

export function showPreferences() {
  const title = t("preferences.language");
  dialog(t("preferences"), [
    section(
      title,
      segments(title, Object.entries(LANGUAGES), language, setLanguage),
      h("small", {}, t("preferences.translation")),
    ),
    setting("theme", ["light", "dark"]),
    setting("motion", ["reduced"]),
    h("footer", {}, closeButton()),
  ]);
}

export function preferencesButton() {
  return button(icon(GLOBE), showPreferences, { class: "quiet", "aria-label": t("preferences") });
}
