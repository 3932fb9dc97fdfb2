// The frame round every editor: the name, undo, saving, the live check, export, and playing it now.

import { brand } from "../home/masthead.js";
import { api, send } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { download, pickedFiles, upload } from "../lib/files.js";
import { preferencesButton } from "../lib/preferences.js";
import { icon, REDO, UNDO } from "./icons.js";
import { keepingFocus } from "./keyboard.js";
import { briefFindings, playButtons, remarksButton } from "./verdict.js";
import { t } from "./words.js";

const MOST_UNDOS = 200;
const SETTLE_MS = 400;

/** @param {Parcel} parcel */
export function exportParcel(parcel) {
  download(new Blob([JSON.stringify(parcel)]), `${parcel.name}.wartable-content.json`);
}

/** @implements {Bench} */
export class Workbench {
  /** @param {Library} library @param {string} id @param {Parcel} parcel */
  constructor(library, id, parcel) {
    this.library = library;
    this.id = id;
    this.heading = { ...parcel, data: null };
    this.data = parcel.data;
    /** @type {{undo: any[], redo: any[]}} The data to which each leads. */
    this.steps = { undo: [], redo: [] };
    /** @type {unknown} */
    this.stroke = undefined;
    /** @type {Editor | null} */
    this.editor = null;
    this.revision = this.stored = this.timer = 0;
    /** @type {Promise<unknown>} Saves go one after the other. */
    this.saving = Promise.resolve();
    this.undo = button(icon(UNDO), () => this.step("undo"), { "aria-label": t("undo"), tip: t("undo.tip") });
    this.redo = button(icon(REDO), () => this.step("redo"), { "aria-label": t("redo"), tip: t("redo.tip") });
    this.saved = h("small", { class: "saved" }, t("saved"));
    this.verdict = h("div", { class: "findings", role: "status" }, h("p", { class: "muted" }, t("checking")));
    this.remarks = h("div");
    this.play = h("div", { class: "row play" });
  }

  /** @param {ContentKind[]} kinds */
  async show(kinds) {
    const kind = kinds.find(({ id }) => id === this.heading.kind);
    if (!kind) throw new Error(t("bench.newer"));
    /** @type {EditorModule} */
    const module = await import(`./editors/${kind.id}.js`);
    this.editor = await module.mount(this);
    const asCsv = async () =>
      download(
        await (await send("workshop/csv", { body: this.parcel() })).blob(),
        `${this.heading.name}.csv`,
      );
    document.title = `${this.heading.name} · wartable`;
    document.body.className = "at-bench";
    fill(
      document.body,
      h(
        "header",
        { class: "row" },
        brand(),
        h("h1", {}, h("a", { href: "/workshop" }, t("workshop"))),
        h("div", { class: "naming" }, this.field("name", 100), this.field("credit", 500)),
        this.saved,
        button(t("export"), () => exportParcel(this.parcel()), { tip: t("export.tip") }),
        kind.csv && button(t("export.csv"), () => asCsv().catch(showFailure), { tip: t("export.csv.tip") }),
        preferencesButton(),
      ),
      h("main", {}, this.editor.element),
      h(
        "footer",
        {},
        h("div", { class: "state" }, this.undo, this.redo, this.verdict, this.remarks),
        this.play,
      ),
    );
    this.listen();
    this.draw(true);
    await this.check();
  }

  listen() {
    addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      if ((key !== "z" && key !== "y") || document.activeElement?.matches("header input, dialog *")) return;
      event.preventDefault();
      this.step(key === "y" || event.shiftKey ? "redo" : "undo");
    });
    addEventListener("beforeunload", (event) => {
      if (this.stored === this.revision) return;
      this.save();
      event.preventDefault();
    });
  }

  /** @param {"name" | "credit"} name @param {number} maxlength */
  field(name, maxlength) {
    const label = t(`bench.${name}`);
    const input = h("input", {
      value: this.heading[name],
      placeholder: label,
      "aria-label": label,
      maxlength,
    });
    input.oninput = () => {
      this.heading[name] = input.value.trim() || (name === "name" ? t("bench.untitled") : "");
      this.changed();
    };
    return input;
  }

  parcel() {
    return { ...this.heading, data: this.data };
  }

  /** @param {(data: any) => void} edit @param {unknown} [stroke] */
  change(edit, stroke) {
    if (stroke === undefined || stroke !== this.stroke)
      this.steps = { undo: [...this.steps.undo.slice(1 - MOST_UNDOS), copied(this.data)], redo: [] };
    this.stroke = stroke;
    edit(this.data);
    this.draw(false);
    this.changed();
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    if (!this.steps[way].length) return;
    this.steps[way === "undo" ? "redo" : "undo"].push(this.data);
    this.data = this.steps[way].pop();
    this.stroke = undefined;
    this.draw(true);
    this.changed();
  }

  /** @param {boolean} replaced */
  draw(replaced) {
    // A disabled button would lose the focus.
    this.undo.ariaDisabled = String(!this.steps.undo.length);
    this.redo.ariaDisabled = String(!this.steps.redo.length);
    this.editor?.update(replaced);
  }

  changed() {
    this.revision++;
    fill(this.saved, t("saving"));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().then(() => this.check()), SETTLE_MS);
  }

  save() {
    const store = async () => {
      const { revision } = this;
      if (revision === this.stored) return;
      await this.library.put(this.id, this.parcel());
      this.stored = revision;
      if (revision === this.revision) fill(this.saved, t("saved"));
    };
    const failed = (/** @type {Error} */ error) =>
      fill(
        this.saved,
        h("span", { class: "failure", role: "alert" }, t("unsaved", { cause: error.message })),
      );
    return (this.saving = this.saving.then(store).catch(failed));
  }

  async check() {
    const { revision } = this;
    const verdict = await api("workshop/check", this.parcel()).catch((error) => ({
      fault: error.message,
      notes: [],
      uses: [],
    }));
    if (revision !== this.revision) return;
    const latest = () => this.save().then(() => this.parcel());
    keepingFocus(document.body, () => {
      fill(this.verdict, briefFindings(verdict));
      fill(this.remarks, remarksButton(verdict));
      fill(this.play, playButtons(verdict.uses, latest));
    });
  }

  /** @param {string} name @param {object} asked */
  tool(name, asked) {
    return api(`workshop/${this.heading.kind}/${name}`, asked);
  }

  async picture(longest = 2400) {
    const [file] = await pickedFiles({ accept: "image/png,image/jpeg,image/gif,image/bmp,image/webp" });
    try {
      return file ? await api(`workshop/picture?longest=${longest}`, await upload(file)) : null;
    } catch (error) {
      showFailure(error);
      return null;
    }
  }
}

/** Unlike `structuredClone`, it shares texts, and so pictures. @param {any} value @returns {any} */
function copied(value) {
  if (Array.isArray(value)) return value.map(copied);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copied(item)]));
}
