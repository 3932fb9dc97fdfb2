import { button, capitalised, h } from "./dom.js";
import { t } from "./words.js";

/**
 * Open a modal dialog, which is removed when it closes.
 * @param {string} title @param {Child} content @param {string} kind
 */
export function dialog(title, content, kind = "") {
  const box = h(
    "dialog",
    { class: kind, "aria-label": title, onclose: () => box.remove() },
    h("h2", {}, title),
    content,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Closes the dialog that it stands in. @param {Child} label @param {Record<string, any>} attributes */
export function closeButton(label = t("close"), attributes = {}) {
  const control = button(label, () => control.closest("dialog")?.close(), attributes);
  return control;
}

export function cancelButton() {
  return closeButton(t("cancel"));
}

/** A titled part of a dialog. @param {string} title @param {Child[]} content */
export function section(title, ...content) {
  return h("section", {}, h("h3", {}, title), content);
}

/** @param {string} question @param {string} detail @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, detail, yes) {
  return new Promise((resolve) => {
    const box = dialog(question, [
      h("p", {}, detail),
      h(
        "footer",
        {},
        cancelButton(),
        button(yes, () => box.close("yes"), { class: "danger" }),
      ),
    ]);
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/** @param {unknown} error @param {string} title */
export function showFailure(error, title = t("failure")) {
  const cause = capitalised(error instanceof Error ? error.message : String(error));
  dialog(title, [h("p", { role: "alert" }, cause), h("footer", {}, closeButton())]);
}

/** Resolves to what was typed, or to null. @param {string} title @param {string} label @returns {Promise<string | null>} */
export function askedFor(title, label, value = "") {
  return new Promise((resolve) => {
    const input = h("input", { value, maxlength: 200 });
    const buttons = h("footer", {}, cancelButton(), h("button", { class: "primary", value: "yes" }, t("ok")));
    const box = dialog(
      title,
      h("form", { method: "dialog" }, h("label", { class: "stacked" }, label, input), buttons),
    );
    box.addEventListener("close", () => resolve(box.returnValue === "yes" ? input.value : null));
  });
}
