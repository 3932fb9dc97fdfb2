// The lab: a form that starts a run of bot games, and a page for each run.

import { useStyle } from "../lib/dom.js";
import { showForm } from "./form.js";
import { showRun } from "./run.js";
import { t } from "./words.js";

/** @param {string | undefined} id */
export async function showLab(id) {
  document.title = t("page.name");
  await useStyle(new URL("./lab.css", import.meta.url));
  await (id ? showRun(id) : showForm());
}
