// New games that come of a finished one.

import { openTable } from "../lib/api.js";
import { dialog, showFailure } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { keyTo } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

/** @typedef {import("../table/table.js").Shell} Shell */

/** One table opens, however often it is pressed. @param {string} label @param {() => Promise<void>} open */
function opener(label, open) {
  const press = async () => {
    pressed.disabled = true;
    await open().catch(showFailure);
    setTimeout(() => (pressed.disabled = false), 1000);
  };
  const pressed = button(label, press, { class: "primary" });
  return pressed;
}

/** @param {Shell} shell */
export function rematchButton({ id }) {
  return opener(t("rematch"), () => openTable(`tables/${id}/rematch`, { key: keyTo(id) }));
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
  const box = dialog(
    t("play-on"),
    [
      h("p", {}, t("play-on.meaning")),
      h("fieldset", {}, h("legend", {}, t("play-on.seat")), seats),
      h(
        "footer",
        {},
        button(t("cancel"), () => box.close()),
        opener(t("play-on.start"), start),
      ),
    ],
    "play-on",
  );
}
