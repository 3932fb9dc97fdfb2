// Every choice in words, for those who cannot see the board or would rather type than aim.

import { closeButton, dialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { folded } from "../lib/language.js";
import { text } from "./parts.js";
import { t } from "./words.js";

const MOST_SHOWN = 100;

/** @param {import("./table.js").Shell} shell */
export function showChoices(shell) {
  const { choices, prompt } = shell.state;
  const entries = choices.map((choice) => ({ choice, words: folded(text(choice.label)) }));
  const [list, count] = [h("ul"), h("small", { role: "status" })];
  const search = h("input", {
    type: "search",
    "aria-label": t("list.search"),
    placeholder: t("list.search"),
  });

  /** It still waits to be confirmed, with its amount and its odds. @param {Choice} choice */
  function pick(choice) {
    box.close();
    const same = JSON.stringify(choice.action);
    const still = shell.state.choices.find(({ action }) => JSON.stringify(action) === same);
    if (!still) return;
    shell.choose(still);
    shell.bar.focus();
  }

  function draw() {
    const wanted = folded(search.value).split(/\s+/);
    const found = entries.filter(({ words }) => wanted.every((word) => words.includes(word)));
    const shown = found.slice(0, MOST_SHOWN);
    fill(
      list,
      shown.map(({ choice }) =>
        h(
          "li",
          {},
          button(shell.words(choice.label), () => pick(choice)),
        ),
      ),
    );
    count.textContent = t("list.count", { n: shown.length, all: entries.length });
  }

  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  draw();
  const box = dialog(
    t("list.title"),
    [
      h("p", {}, shell.words(prompt.parts)),
      h("div", { class: "row" }, search, count),
      list,
      h("footer", {}, closeButton()),
    ],
    "choice-list",
  );
}
