import { api } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { dropdown, either, h, segments } from "../lib/dom.js";
import { checkSize, upload } from "../lib/files.js";
import { asOption, openLibrary } from "../workshop/library.js";
import { t } from "./words.js";

const MAX_FILE_MB = 4;

/** The control for an option of any type. @param {OptionContext} context @returns {Element} */
export function optionEditor({ schema, value, set }) {
  const { title, labels } = schema;
  if (schema.type === "boolean") return either(title, [t("option.off"), t("option.on")], value, set);
  if (schema.type === "file") return schema.kinds ? contentEditor(schema, set) : fileEditor(title, set);
  if (labels) {
    /** @type {[string, string][]} */
    const values = (schema.choices ?? []).map((choice) => [choice, labels[choice].title]);
    if (schema.type === "choice") return (values.length > 4 ? dropdown : segments)(title, values, value, set);
    // A text with ready values can still be typed, and a browser lists the ready ones only in an empty field.
    const own = h("input", {
      "aria-label": t("option.own", { title }),
      placeholder: t("option.own.prompt"),
      value: value in labels ? "" : value,
    });
    const ready = dropdown(title, values, value, (choice) => {
      own.value = "";
      set(choice);
    });
    own.addEventListener("input", () => set(own.value || ready.value));
    return h("div", { class: "row" }, ready, own);
  }
  const number = schema.type === "integer";
  const limits = number ? { type: "number", min: schema.minimum, max: schema.maximum } : {};
  const input = h("input", {
    "aria-label": title,
    value,
    placeholder: schema.default ?? t("option.none"),
    ...limits,
  });
  input.addEventListener("input", () => set(input.value === "" ? schema.default : input.value));
  return input;
}

/** A piece from the library, or a file. @param {OptionSchema} schema @param {(value: any) => void} set */
function contentEditor({ title, kinds = [] }, set) {
  const row = h("div", { class: "row" });
  const file = fileEditor(title, (value) => {
    row.querySelectorAll("select").forEach((select) => (select.value = ""));
    set(value);
  });
  const offer = async () => {
    const library = await openLibrary();
    const items = (await library.list()).items.filter((item) => kinds.includes(item.kind));
    const take = async (/** @type {string} */ id) => {
      file.value = "";
      set(id ? asOption(await library.get(id)) : null);
    };
    /** @type {[string, string][]} */
    const names = items.map((item) => [item.id, item.name]);
    if (items.length)
      row.prepend(
        dropdown(t("option.library", { title }), [["", t("option.library.prompt")], ...names], "", take),
      );
  };
  offer().catch(showFailure);
  row.append(file, h("a", { href: "/workshop" }, t("tools.workshop")));
  return row;
}

/** A game's own formats are TOML and JSON. The server reads any other. @param {File} file */
async function optionValue(file) {
  if (/\.(map|hsc|csv|tsv|gz)$/i.test(file.name))
    return asOption((await api("workshop/read", { file: await upload(file) })).parcel);
  checkSize(file, MAX_FILE_MB);
  return { name: file.name, text: decoded(new Uint8Array(await file.arrayBuffer())) };
}

/** @param {string} title @param {(value: any) => void} set */
function fileEditor(title, set) {
  const input = h("input", { type: "file", "aria-label": title });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    try {
      set(file ? await optionValue(file) : null);
    } catch (error) {
      showFailure(error);
      input.value = "";
      set(null);
    }
  });
  return input;
}

/** The text of a file, whichever way an editor has saved it. @param {Uint8Array} bytes */
function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
