// The sections of the table's menu: standing orders, hints, notices, the clock, the seat's link and the dice.

import { section, showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { keyTo } from "../lib/keys.js";
import { clockEditor } from "./clock.js";
import { text } from "./parts.js";
import { share } from "./share.js";
import { t } from "./words.js";

/** @typedef {import("./table.js").Shell} Shell */

/** @param {Shell} shell */
export function settings(shell) {
  const { live, about, game } = shell;
  const going = shell.going();
  return [
    shell.playing() && orders(shell),
    going && live.host && game.bots.includes("hard") && hints(shell),
    going && live.online && live.seat !== null && notices(shell),
    going && live.host && live.online && clock(shell),
    live.online && ownLink(shell),
    about.seed_hash && !about.companion && fairness(shell),
  ];
}

/** @param {Shell} shell */
function ownLink(shell) {
  const key = keyTo(shell.id);
  const watching = !shell.live.host && !shell.live.seats.length;
  return (
    key &&
    h(
      "details",
      { class: "muted" },
      h("summary", {}, t(watching ? "menu.watch-elsewhere" : "menu.play-elsewhere")),
      !watching && h("p", {}, t(shell.live.host ? "menu.host-link" : "menu.seat-link")),
      share(shell, key, t("menu.other-device")),
    )
  );
}

/** Setting it gives everyone the full time again, so it waits for the button. @param {Shell} shell */
function clock(shell) {
  let rules = shell.live.clock?.rules ?? null;
  const set = button(
    t("menu.set-clock"),
    async () => (set.hidden = await shell.request("set-clock", { rules })),
    { class: "primary", hidden: true },
  );
  const editor = clockEditor(shell.game, rules, (draft) => {
    rules = draft;
    set.hidden = false;
  });
  return section(t("menu.clock"), editor, h("div", {}, set));
}

/** @param {Shell} shell */
function orders(shell) {
  const boxes = Object.entries(shell.live.orders).map(([name, given]) =>
    h("input", { type: "checkbox", name, checked: given }),
  );
  const onchange = () =>
    shell.request("orders", { orders: boxes.filter((box) => box.checked).map((box) => box.name) });
  const labels = boxes.map((box) => h("label", { class: "check" }, box, shell.word(`order.${box.name}`)));
  return boxes.length > 0 && h("section", { onchange }, h("h3", {}, t("menu.orders")), labels);
}

/** @param {Shell} shell */
function hints(shell) {
  const box = h("input", { type: "checkbox", checked: shell.live.hints });
  box.onchange = () => shell.request("allow-hints", { allowed: box.checked });
  return section(t("menu.hints"), h("label", { class: "check" }, box, t("menu.hints.allowed")));
}

/** @param {Shell} shell */
function notices(shell) {
  const browser = h("p");
  const ask = () => Notification.requestPermission().then(draw);
  const draw = () => {
    const permission = isSecureContext ? window.Notification?.permission : undefined;
    if (permission === "default") fill(browser, button(t("notices.ask"), ask));
    else if (permission === "granted") fill(browser, t("notices.granted"));
    else fill(browser, t("notices.denied"));
  };
  draw();
  const address = h("input", {
    type: "email",
    value: shell.live.email,
    placeholder: t("notices.email"),
    "aria-label": t("notices.email"),
  });
  const save = button(t("notices.save"), async () => {
    const { refusal } = await shell.link.ask("email", { address: address.value });
    save.textContent = refusal ? t("notices.save") : t("notices.saved");
    if (refusal) showFailure(text(refusal.parts));
  });
  address.oninput = () => (save.textContent = t("notices.save"));
  return section(t("notices"), browser, shell.about.mail && h("div", { class: "row" }, address, save));
}

/** @param {Shell} shell */
function fairness({ about, live }) {
  return h(
    "details",
    { class: "muted" },
    h("summary", {}, t("fair")),
    h("p", {}, t("fair.how")),
    h("p", {}, t.parts("fair.hash", { hash: h("code", {}, about.seed_hash) })),
    live.seed && h("p", {}, t.parts("fair.seed", { seed: h("code", {}, live.seed) })),
    about.imported && h("p", {}, t("fair.known")),
  );
}
