// The odds page. Its address holds the question, so that it can be passed on.

import { masthead } from "../home/masthead.js";
import { api } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { Calculator } from "./calculator.js";
import { t } from "./words.js";

/** @typedef {import("./calculator.js").Draft} Draft */

/** @param {any[]} ruleSets @returns {Draft} */
function fromAddress(ruleSets) {
  const given = Object.fromEntries(new URLSearchParams(location.search));
  const wanted = given.rules?.toLowerCase();
  const { name: rules, options: schemas } = ruleSets.find(({ name }) => name === wanted) ?? ruleSets[0];
  const options = Object.entries(given)
    .filter(([name]) => Object.hasOwn(schemas, name))
    .map(([name, text]) => [name, schemas[name].type === "boolean" ? text === "true" : text]);
  const { attackers, defenders, then } = given;
  return { rules, attackers, defenders, then, options: Object.fromEntries(options) };
}

/** @param {Draft} draft */
function toAddress({ options, ...rest }) {
  const given = Object.entries({ ...rest, ...options }).filter(([, value]) => (value ?? "") !== "");
  history.replaceState(null, "", `?${new URLSearchParams(given)}`);
}

export async function showOdds() {
  document.title = t("page.name");
  const [ruleSets] = await Promise.all([api("odds"), useStyle(new URL("./odds.css", import.meta.url))]);
  const calculator = new Calculator(ruleSets, fromAddress(ruleSets), toAddress);
  fill(
    document.body,
    masthead(h("a", { href: "/lab" }, t("page.lab"))),
    h(
      "main",
      { class: "home" },
      h("h1", {}, t("page.title")),
      h(
        "div",
        { class: "odds-page" },
        h(
          "section",
          { class: "sheet", "aria-label": t("page.battle") },
          calculator.chooser(),
          calculator.fields,
        ),
        h("section", { class: "sheet", "aria-label": t("page.odds") }, calculator.answer),
      ),
    ),
  );
}
