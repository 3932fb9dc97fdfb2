// A link to a table, to copy or to scan.

import { api } from "../lib/api.js";
import { closeButton, dialog, showFailure } from "../lib/dialog.js";
import { button, h, svg } from "../lib/dom.js";
import { t } from "./words.js";

/** Where others reach this server. @param {import("./table.js").Shell} shell @returns {string} */
export function linkBase(shell) {
  return shell.about.link_base ?? location.origin;
}

/** @param {import("./table.js").Shell} shell @param {string} key @param {string} name @param {Child} more */
export function share(shell, key, name, more = null) {
  const address = `${linkBase(shell)}/table/${shell.id}#key=${key}`;
  const field = h("input", {
    readonly: true,
    value: address,
    "aria-label": t("share.link", { name }),
    onfocus: () => field.select(),
  });
  const copy = button(t("share.copy"), async () => {
    field.select();
    // The clipboard's own interface exists only on secure pages, which a home network's are not.
    if (navigator.clipboard) await navigator.clipboard.writeText(address);
    else document.execCommand("copy");
    copy.textContent = t("share.copied");
  });
  return h(
    "div",
    { class: "row" },
    field,
    copy,
    button(t("share.qr"), () => showCode(address, name).catch(showFailure)),
    more,
  );
}

/** @param {string} address @param {string} name */
async function showCode(address, name) {
  /** @type {number[][]} */
  const rows = await api("qr", address);
  const d = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const code = svg(
    "svg",
    {
      class: "qr",
      viewBox: `-4 -4 ${rows.length + 8} ${rows.length + 8}`,
      role: "img",
      "aria-label": t("share.qr"),
    },
    svg("path", { d }),
  );
  dialog(t("share.for", { name }), [code, h("footer", {}, closeButton())]);
}
