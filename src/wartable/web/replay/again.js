// New games that come of a finished one.

import { openTable } from "../lib/api.js";
import { cancelButton, dialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { inheritKeys, keyTo } from "../lib/keys.js";
import { opener } from "../lib/opener.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

/** @typedef {import("../table/table.js").Shell} Shell */

/** The host opens a rematch, and the others follow him there. @param {Shell} shell */
export function rematchButton({ id, live: { host, online, rematch } }) {
  const open = () => openTable(`tables/${id}/rematch`, { key: keyTo(id) }, online ? id : undefined);
  if (!rematch) return host && opener(t("rematch"), open, { class: "primary" });
  const join = () => {
    inheritKeys(id, rematch);
    location.assign(`/table/${rematch}`);
  };
  return button(t("rematch.join"), join, { class: "primary" });
}

/** @param {Shell} shell @param {import("./frames.js").Frame} frame */
export function offerToPlayOn({ id, live: { players, seat: own } }, { events, view }) {
  const open = [...players.keys()].filter((seat) => !view.resigned.includes(seat));
  let take = [own, ...view.to_act, ...open].find((seat) => seat !== null && open.includes(seat));
  const seats = open.map((seat) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "seat", checked: seat === take, onchange: () => (take = seat) }),
      seatName(seat, players[seat].name),
      seat === own && h("small", {}, t("play-on.own")),
      view.to_act.includes(seat) && h("small", {}, t("play-on.to-act")),
    ),
  );
  const start = () => openTable(`tables/${id}/play-on`, { key: keyTo(id), seat: own, events, take });
  dialog(
    t("play-on"),
    [
      h("p", {}, t("play-on.meaning")),
      h("fieldset", {}, h("legend", {}, t("play-on.seat")), seats),
      h("footer", {}, cancelButton(), opener(t("play-on.start"), start, { class: "primary" })),
    ],
    "play-on",
  );
}
