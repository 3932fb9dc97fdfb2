// The frame round every editor: the name, undo, saving, the live check, export, and playing it now.

import { brand } from "../home/masthead.js";
import { api, send } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { button, capitalised, fill, h } from "../lib/dom.js";
import { download, pickedFiles, upload } from "../lib/files.js";
import { findings, playButtons } from "./verdict.js";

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
    /** @type {[any[], any[]]} The data to which undo and redo lead. */
    this.steps = [[], []];
    /** @type {unknown} */
    this.stroke = undefined;
    /** @type {Editor | null} */
    this.editor = null;
    this.revision = this.stored = this.timer = 0;
    /** @type {Promise<unknown>} Saves go one after the other. */
    this.saving = Promise.resolve();
    this.buttons = [button("Undo", () => this.step(0)), button("Redo", () => this.step(1))];
    this.saved = h("small", { class: "saved" }, "Saved");
    this.verdict = h("div", { class: "findings", role: "status" });
    this.play = h("div", { class: "row" });
  }

  /** @param {ContentKind[]} kinds */
  async show(kinds) {
    const kind = kinds.find(({ id }) => id === this.heading.kind);
    if (!kind) throw new Error("this piece is of a kind that needs a newer wartable");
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
        h("h1", {}, h("a", { href: "/workshop" }, "Workshop")),
        this.field("name", "Name", 100),
        this.field("credit", "Made by", 500),
        this.saved,
        this.buttons,
        button("Export", () => exportParcel(this.parcel())),
        kind.csv && button("Export as CSV", () => asCsv().catch(showFailure)),
      ),
      h("main", {}, this.editor.element),
      h("footer", {}, this.verdict, this.play),
    );
    addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      if ((key !== "z" && key !== "y") || document.activeElement?.matches("header input")) return;
      event.preventDefault();
      this.step(key === "y" || event.shiftKey ? 1 : 0);
    });
    addEventListener("beforeunload", (event) => {
      if (this.stored === this.revision) return;
      this.save();
      event.preventDefault();
    });
    this.draw(true);
    await this.check();
  }

  /** @param {"name" | "credit"} name @param {string} label @param {number} maxlength */
  field(name, label, maxlength) {
    const input = h("input", {
      value: this.heading[name],
      placeholder: label,
      "aria-label": label,
      maxlength,
    });
    input.oninput = () => {
      this.heading[name] = input.value.trim() || (name === "name" ? "Untitled" : "");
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
      this.steps = [[...this.steps[0].slice(1 - MOST_UNDOS), copied(this.data)], []];
    this.stroke = stroke;
    edit(this.data);
    this.draw(false);
    this.changed();
  }

  /** @param {number} way 0 undoes, and 1 redoes. */
  step(way) {
    if (!this.steps[way].length) return;
    this.steps[1 - way].push(this.data);
    this.data = this.steps[way].pop();
    this.stroke = undefined;
    this.draw(true);
    this.changed();
  }

  /** @param {boolean} replaced */
  draw(replaced) {
    this.buttons.forEach((control, way) => (control.disabled = !this.steps[way].length));
    this.editor?.update(replaced);
  }

  changed() {
    this.revision++;
    fill(this.saved, "Saving…");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().then(() => this.check()), SETTLE_MS);
  }

  save() {
    const store = async () => {
      const { revision } = this;
      if (revision === this.stored) return;
      await this.library.put(this.id, this.parcel());
      this.stored = revision;
      if (revision === this.revision) fill(this.saved, "Saved");
    };
    const failed = (/** @type {Error} */ error) =>
      fill(this.saved, h("span", { class: "failure", role: "alert" }, `Not saved: ${error.message}`));
    return (this.saving = this.saving.then(store).catch(failed));
  }

  async check() {
    const { revision } = this;
    const verdict = await api("workshop/check", this.parcel()).catch((error) => ({
      fault: capitalised(error.message),
      uses: [],
    }));
    if (revision !== this.revision) return;
    fill(this.verdict, findings(verdict));
    fill(
      this.play,
      playButtons(verdict.uses, () => this.save().then(() => this.parcel())),
    );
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
