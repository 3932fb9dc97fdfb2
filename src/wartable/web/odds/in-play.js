// The calculator at a table: buttons that open the whole odds of the attack in hand.

import { api, send } from "../lib/api.js";
import { dialog, showFailure } from "../lib/dialog.js";
import { button, h, useStyle } from "../lib/dom.js";
import { keyTo } from "../lib/keys.js";
import { Calculator } from "./calculator.js";
import { outcome } from "./report.js";
import { t } from "./words.js";

/** @param {() => unknown} open */
function moreButton(open) {
  useStyle(new URL("./odds.css", import.meta.url));
  return button(t("play.more"), open, { class: "more-odds" });
}

/** @param {Child} content */
function showDialog(content) {
  const close = button(t("play.close"), () => box.close(), { autofocus: true });
  const box = dialog(t("play.title"), [content, h("footer", {}, close)], "wide odds-dialog");
  box.scrollTop = 0;
}

/** @param {Table} table @param {Action} action */
async function showCalculator(table, action) {
  const id = location.pathname.split("/")[2];
  const asked = send(`tables/${id}/odds`, { body: { seat: table.state.seat, action }, key: keyTo(id) });
  const [question, ruleSets] = await Promise.all([asked.then((reply) => reply.json()), api("odds")]);
  if (!question) return showDialog(h("p", {}, t("play.no-rules")));
  const calculator = new Calculator(ruleSets, { ...question, then: "" });
  return showDialog([
    h("p", { class: "muted" }, calculator.rules.meaning),
    calculator.answer,
    h("section", {}, h("h3", {}, t("play.what-if")), calculator.fields),
  ]);
}

/** @param {Table} table @param {() => Action} attack The attack as it is set when the button is pressed. */
export function oddsButton(table, attack) {
  return moreButton(() => showCalculator(table, attack()).catch(showFailure));
}

/** For a forecast that brings its own charts, which have names but no words. @param {any} odds */
export function survivorsButton(odds) {
  const survivors = odds.survivors.map((/** @type {{name: string}} */ chart) => ({
    ...chart,
    title: t(`survivors.${chart.name}`),
    axis: t(`survivors.${chart.name}.axis`),
  }));
  return moreButton(() => showDialog(h("div", { class: "odds-answer" }, outcome({ ...odds, survivors }))));
}
