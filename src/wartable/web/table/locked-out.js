// The page for someone whom a table does not let in.

import { masthead } from "../home/masthead.js";
import { capitalised, fill, h } from "../lib/dom.js";

/** @param {string} id @param {string} reason The server's. */
export function showLockedOut(id, reason) {
  const { title, advice } = explained(reason);
  document.title = `${title} · wartable`;
  document.body.className = "";
  const sheet = h(
    "div",
    { class: "sheet", style: { "max-width": "38rem" } },
    advice.map((text) => h("p", {}, text)),
    advice.length > 0 && linkForm(id),
    h("p", {}, h("a", { href: "/" }, "Home")),
  );
  fill(document.body, masthead(), h("main", { class: "home" }, h("h1", {}, title), sheet));
}

/** @param {string} reason */
function explained(reason) {
  if (reason.includes("needs your link"))
    return {
      title: "Open your invitation first",
      advice: [
        "This browser does not know your seat yet. The link in a notice or in the address bar holds no key, so it cannot let you in by itself.",
        "Find the invitation that the host sent you, and open it here or paste it below. From then on, notices open your seat in this browser.",
        "No invitation at hand? In the browser where you have played, choose Table, then “Play on another device”. Or ask the host for a new link.",
      ],
    };
  if (reason.includes("no longer works"))
    return {
      title: "This link no longer works",
      advice: [
        "The host has revoked or replaced it, or only a part of it was copied. Ask the host for a new one.",
      ],
    };
  return { title: capitalised(reason), advice: [] };
}

/** @param {string} id */
function linkForm(id) {
  const field = h("input", {
    "aria-label": "Your invitation",
    placeholder: "Paste your invitation",
    style: { flex: "1" },
  });
  const failure = h("p", { class: "failure", role: "alert", hidden: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [, table, key] = /\/table\/([\w-]+)#key=([\w-]+)/.exec(field.value) ?? [];
    if (table === id) return void (location.hash = `key=${key}`);
    failure.hidden = false;
    fill(
      failure,
      table
        ? "That invitation is to another game."
        : "That is not an invitation. An invitation has “#key=” in it.",
    );
  };
  return [h("form", { class: "row", onsubmit }, field, h("button", { class: "primary" }, "Open")), failure];
}
