// Strips over the board for what concerns the table rather than the game.

import { button, counted, h } from "../lib/dom.js";
import { countdown } from "./clock.js";

/** Those who have yet to answer a request to take a move back. @param {TableState} state */
export function awaited({ players, view, take_back: wish }) {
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
        `That notice was for ${shell.strayNotice}. If that is you, open your invitation in this browser.`,
        button("Dismiss", forget, { class: "quiet" }),
      ),
    replaced &&
      strip(
        players[own].away
          ? "Your time ran out, and a stand-in is moving for you."
          : "A bot is playing for you.",
        button("Take my seat back", () => shell.request("hand-over", { seat: own, bot: null }), {
          class: "primary",
        }),
      ),
    wish &&
      strip(
        wish.seat === seat
          ? "You ask to take back your last move."
          : `${players[wish.seat].name} asks to take back their last move, and all that followed.`,
        asked.includes(seat ?? -1)
          ? [button("Agree", answer(true), { class: "primary" }), button("Refuse", answer(false))]
          : ` Waiting for ${asked.map((other) => players[other].name).join(", ")}.`,
        wish.agreed.includes(seat ?? -1) && button("Withdraw", answer(false)),
      ),
    clock?.paused &&
      !view.result &&
      strip(
        "The clock is paused.",
        (shell.live.host || seat !== null) &&
          button("Start it", () => shell.request("pause-clock", { paused: false })),
      ),
    clock?.deadlines[-1] &&
      strip("Bots finish this battle when its time is up: ", countdown(clock.deadlines[-1])),
    unseen &&
      strip(
        `${counted(unseen.count, "thing")} happened while you were away.`,
        button("Play back", () => shell.replay.start(unseen.since), { class: "primary" }),
        button("Dismiss", () => shell.replay.dismiss(), { class: "quiet" }),
      ),
  ];
}
