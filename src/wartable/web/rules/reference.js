// The rules at a table: those in force, beside the board.

import { api } from "../lib/api.js";
import { closeButton, showFailure } from "../lib/dialog.js";
import { h, useStyle } from "../lib/dom.js";
import { Reader } from "./reader.js";
import { t } from "./words.js";

const NARROW = "(max-width: 70rem)";

/** @type {WeakMap<Table, Promise<Reference>>} */
const references = new WeakMap();

/** @param {Table} table @param {string | null} rule The rule to scroll to, of any game. */
export async function showRules(table, rule = null) {
  const loading = references.get(table) ?? load(table);
  references.set(table, loading);
  try {
    await (await loading).open(rule);
  } catch (error) {
    references.delete(table);
    showFailure(error);
  }
}

/** @param {Table} table */
async function load({ game, options, state }) {
  // Only whether a file was given matters here, and its name.
  const light = Object.entries(options).map(([name, value]) => [
    name,
    value?.text ? { ...value, text: "" } : value,
  ]);
  const players = state.players.length;
  const [{ pages, out, agreed }] = await Promise.all([
    api(`games/${game.id}/rules`, { players, options: Object.fromEntries(light) }),
    useStyle(new URL("./rules.css", import.meta.url)),
  ]);
  const reader = new Reader(await Promise.all(pages.map(book)), out);
  reader.preface.append(summary(game, players, agreed));
  return new Reference(reader, game);
}

/** The rules on a game's page, or on the page that holds a rule. @param {string} name */
async function book(name) {
  const response = await fetch(`/rules/${encodeURIComponent(name)}`).catch(() => null);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  const article = page.querySelector("article");
  if (!article) throw new Error(t("unread", { name }));
  // A link that is not followed in the page must not lead away from the table.
  for (const link of article.querySelectorAll("a")) link.target = "_blank";
  return article;
}

/** @param {GameInfo} game @param {number} players @param {Record<string, any>} agreed */
function summary(game, players, agreed) {
  /** @param {string} title @param {string} value @param {string} [tip] */
  const row = (title, value, tip) => h("div", { tip }, h("dt", {}, title), h("dd", {}, value));
  const rows = Object.entries(agreed).map(([name, value]) => {
    const { title, meaning, labels } = game.options[name];
    return row(title, worded(game.options[name], value), labels?.[value]?.meaning || meaning);
  });
  return h(
    "details",
    { class: "agreed", open: rows.length < 9 },
    h("summary", {}, t("table")),
    h("dl", {}, row(t("players"), String(players)), rows),
  );
}

/** @param {OptionSchema} schema @param {any} value @returns {string} */
function worded({ type, labels, switches }, value) {
  if (switches)
    return value.map((/** @type {string} */ name) => switches[name].title).join(", ") || t("none");
  if (type === "boolean") return t(value ? "on" : "off");
  return type === "file" ? value.name : (labels?.[value]?.title ?? String(value));
}

class Reference {
  /** @param {Reader} reader @param {GameInfo} game */
  constructor(reader, game) {
    this.reader = reader;
    const all = h("input", { type: "checkbox", role: "switch" });
    all.addEventListener("change", () => {
      reader.all = all.checked;
      reader.draw();
    });
    const text = h("div", {}, reader.preface, reader.text);
    this.box = h(
      "dialog",
      { class: "reference", "aria-label": t("title"), onclose: () => this.box.open || this.box.remove() },
      h("header", {}, h("h2", {}, t("title")), closeButton()),
      h(
        "search",
        {},
        reader.field,
        reader.count,
        reader.out.size > 0 && h("label", { class: "check" }, all, t("all")),
      ),
      h("div", { class: "leaves", role: "region", "aria-label": game.title, tabindex: 0 }, text),
    );
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector(":modal")) this.box.close();
    });
  }

  /** @param {string | null} rule */
  async open(rule) {
    const { box, reader } = this;
    if (rule && !reader.has(rule)) reader.books.push(await book(rule));
    // Where there is room, the game goes on beside it. Over another dialog, it has to be modal to be reached.
    const narrow = matchMedia(NARROW).matches;
    const modal = narrow || document.querySelector(":modal");
    if (modal) box.close();
    if (!box.open) document.body.append(box);
    if (modal) box.showModal();
    else box.show();
    if (rule) reader.goTo(rule);
    else if (!narrow) reader.field.focus();
  }
}
