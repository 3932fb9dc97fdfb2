// The table's own commands: standing orders, the seat, notices, the clock, export and resigning.

import { showCorrection } from "../companion/correction.js";
import { send } from "../lib/api.js";
import { confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { keyRing, keyTo, useKey } from "../lib/keys.js";
import { showPreferences } from "../lib/preferences.js";
import { seatName } from "../lib/seats.js";
import { clockEditor } from "./clock.js";
import { Invitations } from "./invitations.js";
import { text } from "./parts.js";
import { share } from "./share.js";
import { t } from "./words.js";

/** @typedef {import("./table.js").Shell} Shell */

/** @param {Shell} shell */
export function exportButton({ id, live, game }) {
  const save = async () => {
    const response = await send(`tables/${id}/export${live.seat === null ? "" : `?seat=${live.seat}`}`, {
      key: keyTo(id),
    });
    download(await response.blob(), `${game.id}-round-${live.view.round}.wartable.json`);
  };
  return button(t("menu.export"), () => save().catch(showFailure));
}

/** @param {string} title @param {Child[]} content */
const section = (title, ...content) => h("section", {}, h("h3", {}, title), content);

/** @param {Shell} shell */
export function openMenu(shell) {
  const { live: state, game } = shell;
  const going = !state.view.result && !shell.about.view_only;
  const playing = going && state.prompt.id !== null && !state.view.resigned.includes(state.seat ?? -1);
  /** A button that closes the menu first. */
  const command = (/** @type {Child} */ label, /** @type {() => unknown} */ run, attributes = {}) =>
    button(
      label,
      () => {
        box.close();
        run();
      },
      attributes,
    );
  const resign = async () =>
    (await confirmed(t("resign.title"), t("resign.detail"), t("resign"))) && shell.request("resign");
  const lend = () => {
    shell.lent = state.host ? state.seat : null;
    shell.request("hand-over", {
      seat: state.seat,
      bot: game.bots.includes("normal") ? "normal" : game.bots[0],
    });
  };
  const others = state.seats.filter((seat) => seat !== state.seat && !state.players[seat].bot);
  const box = dialog(t("menu"), [
    h(
      "section",
      { class: "commands" },
      command(t("menu.replay"), () => shell.replay.start(0)),
      playing &&
        command(t("menu.take-back"), () => shell.request("ask-take-back", { prompt: shell.live.prompt.id })),
      going && state.host && shell.about.companion && command(t("menu.correct"), () => showCorrection(shell)),
      playing && command(t("menu.lend"), lend),
      going &&
        state.clock &&
        !state.clock.paused &&
        (state.host || playing) &&
        command(t("menu.pause"), () => shell.request("pause-clock", { paused: true })),
      others.map((seat) =>
        command(t.parts("menu.give", { name: seatName(seat, state.players[seat].name) }), () =>
          shell.hotSeat.borrow(seat, shell.live),
        ),
      ),
      otherLinks(shell),
      state.host &&
        !shell.about.view_only &&
        command(t("seats.title"), () => new Invitations(shell), { class: "cramped" }),
      command(t("menu.preferences"), showPreferences, { class: "cramped" }),
    ),
    playing && orders(shell),
    going && state.host && game.bots.includes("hard") && hints(shell),
    going && state.online && state.seat !== null && notices(shell),
    going && state.host && state.online && clock(shell),
    state.online && ownLink(shell),
    shell.about.seed_hash && !shell.about.companion && fairness(shell),
    h(
      "footer",
      {},
      playing && command(t("resign"), resign, { class: "danger" }),
      exportButton(shell),
      button(t("close"), () => box.close()),
    ),
  ]);
}

/** For a browser that has opened several links to this table. @param {Shell} shell */
function otherLinks({ id, live }) {
  return keyRing(id)
    .filter(({ key, host, seats }) => key !== keyTo(id) && (host || seats.length))
    .map(({ key, host, seats }) =>
      button(host ? t("menu.open-as-host") : t("menu.open-as", { name: live.players[seats[0]].name }), () => {
        useKey(id, key);
        location.reload();
      }),
    );
}

/** @param {Shell} shell */
function ownLink(shell) {
  const key = keyTo(shell.id);
  const watching = !shell.live.host && !shell.live.seats.length;
  return (
    key &&
    h(
      "details",
      { class: "muted fairness" },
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
    {
      class: "primary",
      hidden: true,
    },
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
    { class: "muted fairness" },
    h("summary", {}, t("fair")),
    h("p", {}, t("fair.how")),
    h("p", {}, t.parts("fair.hash", { hash: h("code", {}, about.seed_hash) })),
    live.seed && h("p", {}, t.parts("fair.seed", { seed: h("code", {}, live.seed) })),
    about.imported && h("p", {}, t("fair.known")),
  );
}
