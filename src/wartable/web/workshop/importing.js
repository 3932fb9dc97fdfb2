// Files that are dropped on a page, or picked, go into the library.

import { api } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, capitalised, h } from "../lib/dom.js";
import { upload } from "../lib/files.js";
import { openLibrary } from "./library.js";
import { findings, playButtons } from "./verdict.js";
import { t } from "./words.js";

const LONGEST_MAP = 2 ** 20;

/** @param {File} file */
const isPicture = (file) => /\.(png|jpe?g|gif|bmp|webp)$/i.test(file.name);

/** Domination's cards come with its maps, and are of no use here. @param {File[]} files */
export async function importFiles(files) {
  if (!files.length) return;
  const pictures = files.filter(isPicture);
  const others = files.filter((file) => !isPicture(file) && !/\.cards$/i.test(file.name));
  const reports = h("div", { role: "status" });
  const close = button(t("close"), () => box.close(), { disabled: true });
  const box = dialog(t("import"), [reports, h("footer", {}, close)], "wide");
  if (!others.length) reports.append(h("p", {}, t("import.no-map")));
  for (const file of others) {
    const report = h("section", {}, h("h3", {}, file.name), h("p", { class: "muted" }, t("import.reading")));
    reports.append(report);
    const failed = (/** @type {Error} */ { message }) =>
      h("p", { class: "failure" }, capitalised(message.replace(`${file.name}: `, "")));
    report.lastChild?.replaceWith(await imported(file, pictures).catch(failed));
  }
  close.disabled = false;
  close.focus({ preventScroll: true });
}

/** Of a folder's pictures, those that the map may name. @param {File} map @param {File[]} pictures */
async function namedIn(map, pictures) {
  const text = pictures.length ? (await map.slice(0, LONGEST_MAP).text()).toLowerCase() : "";
  // A map's accents can be in any encoding.
  return pictures.filter(({ name }) => text.includes(name.toLowerCase()) || /[^ -~]/.test(name));
}

/** @param {File} file @param {File[]} pictures */
async function imported(file, pictures) {
  const beside = await Promise.all((await namedIn(file, pictures)).map(upload));
  const { parcel, notes } = await api("workshop/read", { file: await upload(file), beside });
  const library = await openLibrary();
  const id = await library.add(parcel);
  const kept = await library.get(id);
  const verdict = await api("workshop/check", kept);
  return h(
    "div",
    { class: "stacked" },
    h("p", {}, t.parts("import.kept", { name: h("b", {}, kept.name) })),
    findings({ ...verdict, notes: [...new Set([...notes, ...verdict.notes])] }),
    h(
      "div",
      { class: "row" },
      playButtons(verdict.uses, () => kept),
      h("a", { class: "button", href: `/workshop/${id}` }, t("edit")),
    ),
  );
}
