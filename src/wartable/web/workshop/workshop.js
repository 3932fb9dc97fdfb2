// The workshop's first page: the library, and ways to add to it.

import { masthead } from "../home/masthead.js";
import { api } from "../lib/api.js";
import { confirmed, showFailure } from "../lib/dialog.js";
import { button, fill, h, useStyle } from "../lib/dom.js";
import { onDrop, pickedFiles } from "../lib/files.js";
import { language } from "../lib/language.js";
import { Workbench, exportParcel } from "./bench.js";
import { freshName } from "./drafts.js";
import { icon } from "./icons.js";
import { importFiles } from "./importing.js";
import { openLibrary } from "./library.js";
import { t } from "./words.js";

/** @param {string} [id] A piece to edit. */
export async function showWorkshop(id) {
  /** @type {[Library, ContentKind[], unknown]} */
  const [library, kinds] = await Promise.all([
    openLibrary(),
    api("workshop/kinds"),
    useStyle(new URL("./workshop.css", import.meta.url)),
  ]);
  if (id) return new Workbench(library, id, await library.get(id)).show(kinds);
  const shelf = h("section");
  const list = async () => {
    const { items, faults } = await library.list();
    fill(
      shelf,
      h("h2", {}, t("library")),
      library.inBrowser && h("p", { class: "muted" }, t("library.in-browser")),
      items.length === 0 && h("p", { class: "muted" }, t("library.empty")),
      h(
        "ul",
        { class: "pieces" },
        items.map((item) => itemRow(item, kinds, library, list)),
      ),
      faults.map((fault) => h("p", { class: "failure" }, fault)),
    );
  };
  const take = (/** @type {File[]} */ files) => importFiles(files).then(list).catch(showFailure);
  onDrop(take);
  await list();
  document.title = `${t("workshop")} · wartable`;
  fill(
    document.body,
    masthead(),
    h(
      "main",
      { class: "home" },
      h("h1", {}, t("workshop")),
      h(
        "div",
        { class: "drop-here" },
        button(t("import.files"), () => pickedFiles({ multiple: true }).then(take), {
          class: "primary large",
        }),
        h("p", {}, t("import.advice")),
      ),
      h(
        "section",
        {},
        h("h2", {}, t("make")),
        h(
          "div",
          { class: "kinds" },
          kinds.map((kind) => kindCard(kind, library)),
        ),
      ),
      shelf,
    ),
  );
}

/** @param {ContentKind} kind @param {Library} library */
function kindCard({ id: kind, title, summary, icon: drawn }, library) {
  const begin = async () => {
    const [data, { items }] = await Promise.all([api(`workshop/${kind}/starter`, {}), library.list()]);
    const name = freshName(title, items, 1);
    const id = await library.add({ format: "wartable-content", version: 1, kind, name, credit: "", data });
    location.assign(`/workshop/${id}`);
  };
  const face = [icon(drawn, "kind-icon"), h("b", {}, title), h("small", {}, summary)];
  return button(face, () => begin().catch(showFailure));
}

/** @param {LibraryItem} item @param {ContentKind[]} kinds @param {Library} library @param {() => void} changed */
function itemRow({ id, kind, name, updated }, kinds, library, changed) {
  const remove = async () => {
    if (await confirmed(t("remove.question", { name }), t("remove.detail"), t("remove")))
      await library.remove(id).then(changed, showFailure);
  };
  const when = new Date(1000 * updated).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const known = kinds.find((other) => other.id === kind);
  return h(
    "li",
    {},
    icon(known?.icon ?? "", "kind-icon"),
    h("div", {}, h("strong", {}, name), h("small", {}, `${known?.title ?? kind} · ${when}`)),
    h("a", { class: "button", href: `/workshop/${id}` }, t("edit")),
    button(t("export"), () => library.get(id).then(exportParcel, showFailure), { tip: t("export.tip") }),
    button(t("remove"), remove, { class: "quiet" }),
  );
}
