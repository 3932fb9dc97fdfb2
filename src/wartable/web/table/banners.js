// Strips over the board for what concerns the table rather than the game.

import { proposal } from "../companion/correction.js";
import { button, h } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { countdown } from "./clock.js";
import { t } from "./words.js";

/** Those who have yet to answer a request that needs everyone. @param {TableState} state */
export function awaited({ players, view, take_back: takeBack, correction }) {
  const wish = takeBack ?? correction;
  return [...players.keys()].filter(
    (seat) => wish && !players[seat].bot && !view.resigned.includes(seat) && !wish.agreed.includes(seat),
  );
}

/** @param {import("./table.js").Shell} shell @returns {Child} */
export function banners(shell) {
  const { seat, players, take_back: wish, clock, view } = shell.live;
  const strip = (/** @type {Child[]} */ ...content) => h("p", { role: "status" }, content);
  const answer = (/** @type {boolean} */ agree) => () => shell.request("answer-take-back", { agree });
  const own = seat ?? shell.lent;
  const replaced = own !== null && !view.result && (players[own].away || players[own].bot);
  const { unseen } = shell.replay;
  const asked = awaited(shell.live);
  const forget = () => {
    shell.strayNotice = null;
    shell.drawBanners();
  };
  return [
    shell.strayNotice &&
      strip(
        t("strip.stray", { name: shell.strayNotice }),
        button(t("strip.dismiss"), forget, { class: "quiet" }),
      ),
    replaced &&
      strip(
        players[own].away ? t("strip.away") : t("strip.bot"),
        button(t("strip.seat-back"), () => shell.request("hand-over", { seat: own, bot: null }), {
          class: "primary",
        }),
      ),
    wish &&
      strip(
        wish.seat === seat
          ? t("strip.own-take-back")
          : t("strip.take-back", { name: players[wish.seat].name }),
        asked.includes(seat ?? -1)
          ? [
              button(t("strip.agree"), answer(true), { class: "primary" }),
              button(t("strip.refuse"), answer(false)),
            ]
          : [" ", t("strip.waiting", { names: listed(asked.map((other) => players[other].name)) })],
        wish.agreed.includes(seat ?? -1) && button(t("strip.withdraw"), answer(false)),
      ),
    shell.live.correction && strip(proposal(shell, asked)),
    clock?.paused &&
      !view.result &&
      strip(
        t("strip.paused"),
        (shell.live.host || seat !== null) &&
          button(t("strip.start"), () => shell.request("pause-clock", { paused: false })),
      ),
    clock?.deadlines[-1] && strip(t.parts("strip.battle", { left: countdown(clock.deadlines[-1]) })),
    unseen &&
      strip(
        t("strip.missed", { n: unseen.count }),
        button(t("strip.play-back"), () => shell.replay.start(unseen.since), { class: "primary" }),
        button(t("strip.dismiss"), () => shell.replay.dismiss(), { class: "quiet" }),
      ),
  ];
}
