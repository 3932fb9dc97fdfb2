// The page of one run: its progress, and then its report.

import { masthead } from "../home/masthead.js";
import { api, create, openTable, send } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { button, capitalised, dropdown, explain, fill, h, useStyle } from "../lib/dom.js";
import { progressOf } from "./runs.js";
import { t } from "./words.js";

/** @typedef {import("./runs.js").Run} Run */

const POLL_MILLISECONDS = 700;

/** @param {string} id */
export async function showRun(id) {
  const main = h("main", { class: "home lab" });
  fill(document.body, masthead(h("a", { href: "/lab" }, t("page.new"))), main);
  try {
    const run = await awaited(main, await api(`lab/jobs/${id}`));
    const failure = run.failure && h("p", { class: "failure" }, capitalised(run.failure));
    const report = run.has_report && (await reportOf(run));
    fill(main, h("h1", {}, run.title), h("p", { role: "status" }, progressOf(run)), failure, report);
  } catch (error) {
    fill(main, h("h1", {}, capitalised(/** @type {Error} */ (error).message)));
  }
}

/** Show its progress until it no longer runs. @param {Element} main @param {Run} run @returns {Promise<Run>} */
async function awaited(main, run) {
  const path = `lab/jobs/${run.id}`;
  const [bar, said] = [h("progress", { max: run.games, "aria-label": t("progress.label") }), h("p")];
  const stop = button(t("progress.stop"), () => create(`${path}/stop`, {}).catch(showFailure));
  const settings = run.labels.length > 1 && run.labels.map((label) => h("p", {}, label));
  const note = h("small", {}, t("progress.leave"));
  fill(main, h("h1", {}, run.title), h("section", { class: "sheet" }, settings, bar, said, stop, note));
  while (run.state === "running") {
    bar.value = run.played;
    fill(said, progressOf(run), " ", timeLeft(run));
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    run = await api(path).catch((error) => (error.cause === 404 ? Promise.reject(error) : run));
  }
  return run;
}

/** @param {Run} run */
function timeLeft({ seconds, played, games }) {
  if (played < 3 || seconds < 3) return null;
  const left = (seconds * (games - played)) / played;
  return left < 60 ? t("progress.soon") : t("progress.left", { minutes: Math.round(left / 60) });
}

/** @param {Run} run */
async function reportOf(run) {
  const path = `lab/jobs/${run.id}`;
  const [response] = await Promise.all([
    send(`${path}/report.fragment`, {}),
    useStyle(new URL("/api/lab/report.css", location.href)),
  ]);
  // The server builds it from elements, so that names from a user's files are text in it.
  const report = new DOMParser().parseFromString(await response.text(), "text/html").body.children[0];
  titlesToTips(report);
  for (const example of report.querySelectorAll("button")) {
    const [setting, number] = [Number(example.dataset.setting), Number(example.dataset.number)];
    example.addEventListener("click", () => openGame(run, setting, number, example));
  }
  const download = (/** @type {string} */ form) =>
    h("a", { class: "button", href: `/api/${path}/report.${form}`, download: true }, form.toUpperCase());
  const downloads = h("div", { class: "row" }, t("report.download"), ["html", "csv", "json"].map(download));
  return [h("div", { class: "row tools" }, downloads, gamePicker(run)), report];
}

/** The report's file has no script, and so explains itself by titles, which touch screens never show. @param {Element} report */
function titlesToTips(report) {
  for (const element of report.querySelectorAll("[title]")) {
    explain(element, element.getAttribute("title"));
    element.removeAttribute("title");
  }
  for (const title of report.querySelectorAll("title")) {
    explain(/** @type {Element} */ (title.parentElement), title.textContent);
    title.remove();
  }
}

/** @param {Run} run */
function gamePicker(run) {
  const number = h("input", { type: "number", value: 1, min: 1, max: run.played, required: true });
  const setting = dropdown(
    t("replay.setting"),
    run.labels.map((label, at) => [String(at), label]),
    "0",
    () => {},
  );
  const open = h("button", {}, t("replay.open"));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    openGame(run, Number(setting.value), number.valueAsNumber, open);
  };
  const label = h("label", { class: "row" }, t("replay.game"), number);
  return h("form", { class: "row", onsubmit }, label, run.labels.length > 1 && setting, open);
}

/** @param {Run} run @param {number} setting @param {number} number @param {HTMLButtonElement} pressed */
async function openGame(run, setting, number, pressed) {
  const label = pressed.textContent;
  [pressed.disabled, pressed.textContent] = [true, t("replay.playing")];
  await openTable(`lab/jobs/${run.id}/tables`, { setting, number }).catch(showFailure);
  [pressed.disabled, pressed.textContent] = [false, label];
}
