// The page for someone whom a table does not let in.

import { masthead } from "../home/masthead.js";
import { capitalised, fill, h } from "../lib/dom.js";
import { DEAD_KEY, NO_KEY } from "./link.js";
import { t } from "./words.js";

/** @param {string} id @param {number} code @param {string} reason The server's. */
export function showLockedOut(id, code, reason) {
  const { title, advice } = explained(code, reason);
  document.title = `${title} · wartable`;
  document.body.className = "";
  const sheet = h(
    "div",
    { class: "sheet", style: { "max-width": "38rem" } },
    advice.map((text) => h("p", {}, text)),
    advice.length > 0 && linkForm(id),
    h("p", {}, h("a", { href: "/" }, t("locked.home"))),
  );
  fill(document.body, masthead(), h("main", { class: "home" }, h("h1", {}, title), sheet));
}

/** @param {number} code @param {string} reason */
function explained(code, reason) {
  if (code === NO_KEY)
    return {
      title: t("locked.no-key"),
      advice: [t("locked.no-key.why"), t("locked.no-key.how"), t("locked.no-key.else")],
    };
  if (code === DEAD_KEY)
    return {
      title: t("locked.dead-key"),
      advice: [t("locked.dead-key.why")],
    };
  return { title: capitalised(reason), advice: [] };
}

/** @param {string} id */
function linkForm(id) {
  const field = h("input", {
    "aria-label": t("locked.invitation"),
    placeholder: t("locked.paste"),
    style: { flex: "1" },
  });
  const failure = h("p", { class: "failure", role: "alert", hidden: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [, table, key] = /\/table\/([\w-]+)#key=([\w-]+)/.exec(field.value) ?? [];
    if (table === id) return void (location.hash = `key=${key}`);
    failure.hidden = false;
    fill(failure, table ? t("locked.other-game") : t("locked.no-invitation"));
  };
  return [
    h("form", { class: "row", onsubmit }, field, h("button", { class: "primary" }, t("locked.open"))),
    failure,
  ];
}
