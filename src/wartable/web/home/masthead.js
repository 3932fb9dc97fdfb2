import { h } from "../lib/dom.js";
import { preferencesButton } from "../lib/preferences.js";
import { t } from "./words.js";

export function brand() {
  return h(
    "a",
    { class: "brand", href: "/" },
    h("img", { src: "/web/icon.svg", alt: "" }),
    h("span", {}, t("name")),
  );
}

/** @param {Child[]} rest */
export function masthead(...rest) {
  return h("header", { class: "masthead" }, brand(), rest, preferencesButton());
}
