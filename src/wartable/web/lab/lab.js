// The lab: a form that starts a run of bot games, and a page for each run.

import { useStyle } from "../lib/dom.js";
import { showForm } from "./form.js";
import { showRun } from "./run.js";

/** @param {string | undefined} id */
export async function showLab(id) {
  document.title = "Lab · wartable";
  await useStyle(new URL("../style/lab.css", import.meta.url));
  await (id ? showRun(id) : showForm());
}
