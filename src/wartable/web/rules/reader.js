// Pages of rules under a search field. The page /rules/GAME and the reference at a table both show one.

import { fill, h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { Query } from "./search.js";
import { t } from "./words.js";

const ENTRIES = ":scope > p, li, tbody tr";
const HEADINGS = "h1, h2, h3";

export class Reader {
  /** @param {Element[]} books The articles of rules pages. @param {string[]} out The rules that are not in force. */
  constructor(books, out = []) {
    this.books = books;
    this.out = new Set(out);
    this.all = false;
    /** @type {string | null} The rule that was asked for. It shows even when it is not in force. */
    this.wanted = null;
    this.field = h("input", {
      type: "search",
      "aria-label": t("search"),
      placeholder: t("search.hint"),
      maxlength: 100,
      oninput: () => this.search(),
    });
    this.count = h("small", { role: "status" });
    this.text = h("div", { onclick: (/** @type {MouseEvent} */ event) => this.follow(event) });
    /** Shown above the rules, except during a search. */
    this.preface = h("div");
    this.draw();
  }

  /** @param {string} rule Its number, or the id of a game for the start of its rules. */
  has(rule) {
    return this.books.some((book) => book.id === rule || book.querySelector(`#${CSS.escape(rule)}`));
  }

  /** @param {string} rule */
  goTo(rule) {
    this.wanted = rule;
    this.field.value = "";
    this.draw();
    const entry = this.text.querySelector(`#${CSS.escape(rule)}`);
    if (!(entry instanceof HTMLElement)) return;
    entry.tabIndex = -1;
    entry.scrollIntoView({ block: entry.matches("li") ? "center" : "start" });
    entry.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    const rule = link && link.pathname.split("/")[2];
    if (!rule || !this.has(rule) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(rule);
  }

  search() {
    this.wanted = null;
    const { number } = this.draw();
    const named = number && this.text.querySelector(`li[id$="${number}"]`);
    if (named) named.scrollIntoView({ block: "center" });
    else this.preface.parentElement?.scrollIntoView({ block: "start" });
  }

  draw() {
    const query = new Query(this.field.value);
    const copies = this.books.map((book) => /** @type {Element} */ (book.cloneNode(true)));
    const withheld = copies.reduce((sum, book) => sum + this.sift(book, query), 0);
    fill(this.text, copies);
    query.mark(this.text);
    const n = this.text.querySelectorAll("li[id]").length;
    const found = this.text.querySelector("h1") || withheld ? t("found", { n }) : t("nothing");
    const counts = [query.empty ? t("rules", { n }) : found, withheld && t("withheld", { n: withheld })];
    fill(this.count, counts.filter(Boolean).join(" · "));
    this.preface.hidden = !query.empty;
    return query;
  }

  /**
   * Take out what does not match or is not in force. Returns how many rules matched but are not in force.
   * @param {Element} book @param {Query} query
   */
  sift(book, query) {
    let withheld = 0;
    for (const entry of book.querySelectorAll(ENTRIES)) {
      const out = this.out.has(entry.id);
      const asked = entry.id === this.wanted || entry.id === query.number;
      const matches = query.matches(`${query.number ? "" : headingOf(entry)} ${entry.textContent}`);
      const held = matches && out && !this.all && !asked;
      if (held) withheld += 1;
      if (held || !matches) entry.remove();
      else if (out) entry.append(h("small", { class: "out", lang: language }, t("out")));
      entry.classList.toggle("wanted", entry.id === this.wanted);
    }
    prune(book);
    return withheld;
  }
}

/** The text of the section's heading, so that a module's name finds its rules. @param {Element} entry */
function headingOf(entry) {
  /** @type {Element | null} */
  let block = entry.closest("article > *");
  while (block && !block.matches(HEADINGS)) block = block.previousElementSibling;
  return block?.matches("h1") ? "" : (block?.textContent ?? "");
}

/** Remove the lists, tables and headings that are left with nothing. @param {Element} book */
function prune(book) {
  for (const block of [...book.children].reverse()) {
    const next = block.nextElementSibling;
    const bare = block.matches(HEADINGS)
      ? !next || (next.matches(HEADINGS) && next.tagName <= block.tagName)
      : !block.matches("p") && !block.querySelector("li, td");
    if (bare) block.remove();
  }
}
