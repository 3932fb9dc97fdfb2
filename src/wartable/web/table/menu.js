// The table's menu, and its commands.

import { showCorrection } from "../companion/correction.js";
import { send } from "../lib/api.js";
import { closeButton, confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { keyRing, keyTo, useKey } from "../lib/keys.js";
import { showPreferences } from "../lib/preferences.js";
import { seatName, usualBot } from "../lib/seats.js";
import { Invitations } from "./invitations.js";
import { settings } from "./settings.js";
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

/** @param {Shell} shell */
export function openMenu(shell) {
  const resign = async () =>
    (await confirmed(t("resign.title"), t("resign.detail"), t("resign"))) && shell.request("resign");
  const danger = shell.playing() && command(t("resign"), resign, { class: "danger" });
  dialog(
    t("menu"),
    [
      h("section", { class: "commands" }, commands(shell), exportButton(shell)),
      settings(shell),
      h("footer", {}, danger, closeButton()),
    ],
    "menu",
  );
}

/** A button that closes the menu first. @param {Child} label @param {() => unknown} run */
function command(label, run, attributes = {}) {
  const control = closeButton(label, attributes);
  control.addEventListener("click", run);
  return control;
}

/** @param {Shell} shell */
function commands(shell) {
  const { host, seat, seats, players, clock } = shell.live;
  const [going, playing] = [shell.going(), shell.playing()];
  const takeBack = () => shell.request("ask-take-back", { prompt: shell.live.prompt.id });
  const lend = () => {
    shell.lent = host ? seat : null;
    shell.request("hand-over", { seat, bot: usualBot(shell.game) });
  };
  const pause = () => shell.request("pause-clock", { paused: true });
  const give = (/** @type {number} */ to) =>
    command(t.parts("menu.give", { name: seatName(to, players[to].name) }), () =>
      shell.hotSeat.borrow(to, shell.live),
    );
  return [
    command(t("menu.replay"), () => shell.replay.start(0)),
    playing && command(t("menu.take-back"), takeBack),
    going && host && shell.about.companion && command(t("menu.correct"), () => showCorrection(shell)),
    playing && command(t("menu.lend"), lend),
    going && clock?.paused === false && (host || playing) && command(t("menu.pause"), pause),
    seats.filter((other) => other !== seat && !players[other].bot).map(give),
    otherLinks(shell),
    host &&
      !shell.about.view_only &&
      command(t("seats.title"), () => new Invitations(shell), { class: "cramped" }),
    command(t("menu.preferences"), showPreferences, { class: "cramped" }),
  ];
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
