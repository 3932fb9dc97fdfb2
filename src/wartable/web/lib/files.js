// Files to and from the user's machine.

import { h } from "./dom.js";
import { t } from "./words.js";

const MAX_UPLOAD_MB = 16;

/** @param {File} file @param {number} limit In megabytes. */
export function checkSize({ name, size }, limit) {
  if (size > limit * 2 ** 20) throw new Error(t("file.large", { name, limit }));
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to no files if the user cancels. @param {Record<string, any>} attributes @returns {Promise<File[]>} */
export function pickedFiles(attributes = {}) {
  return new Promise((resolve) => {
    const done = () => resolve([...(input.files ?? [])]);
    const input = h("input", { type: "file", onchange: done, oncancel: done, ...attributes });
    input.click();
  });
}

/** @param {(files: File[]) => void} take */
export function onDrop(take) {
  const carries = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  document.ondragover = (event) => {
    if (!carries(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    if (!carries(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    take([...(event.dataTransfer?.files ?? [])]);
  };
}

/** The file as the server takes it. @param {File} file @returns {Promise<{name: string, data: string}>} */
export function upload(file) {
  return new Promise((resolve, reject) => {
    checkSize(file, MAX_UPLOAD_MB);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(t("file.unread", { name: file.name })));
    reader.readAsDataURL(file);
  });
}
