// Files that are dropped on a page, or picked, go into the library.

import { api } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, capitalised, h } from "../lib/dom.js";
import { upload } from "../lib/files.js";
import { openLibrary } from "./library.js";
import { findings, playButtons } from "./verdict.js";

/** @param {File} file */
const isPicture = (file) => /\.(png|jpe?g|gif|bmp|webp)$/i.test(file.name);

/** Pictures go with every other file. @param {File[]} files */
export async function importFiles(files) {
  if (!files.length) return;
  const pictures = files.filter(isPicture);
  const others = files.filter((file) => !isPicture(file));
  const reports = h("div", { role: "status" });
  const close = button("Close", () => box.close(), { disabled: true });
  const box = dialog("Import", [reports, h("footer", {}, close)], "wide");
  if (!others.length) reports.append(h("p", {}, "Give a map's pictures together with the map's own file."));
  for (const file of others) {
    const report = h("section", {}, h("h3", {}, file.name), h("p", { class: "muted" }, "Reading…"));
    reports.append(report);
    const failed = (/** @type {Error} */ error) => h("p", { class: "failure" }, capitalised(error.message));
    report.lastChild?.replaceWith(await imported(file, pictures).catch(failed));
  }
  close.disabled = false;
}

/** @param {File} file @param {File[]} pictures */
async function imported(file, pictures) {
  const beside = await Promise.all(pictures.map(upload));
  const { parcel, notes } = await api("workshop/read", { file: await upload(file), beside });
  const library = await openLibrary();
  const id = await library.add(parcel);
  const kept = await library.get(id);
  const verdict = await api("workshop/check", kept);
  return h(
    "div",
    { class: "stacked" },
    h("p", {}, h("b", {}, kept.name), " is in your library."),
    findings({ ...verdict, notes: [...new Set([...notes, ...verdict.notes])] }),
    h(
      "div",
      { class: "row" },
      playButtons(verdict.uses, () => kept),
      h("a", { class: "button", href: `/workshop/${id}` }, "Edit"),
    ),
  );
}
