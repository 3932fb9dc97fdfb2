// Strips over the board for what concerns the table rather than the game.

import { button, fill, h } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { rematchButton } from "../replay/again.js";
import { countdown } from "./clock.js";
import { t } from "./words.js";

/** @typedef {import("./table.js").Shell} Shell */

/** Those who have yet to answer a request that needs everyone. @param {TableState} state */
export function awaited({ players, view, take_back: takeBack, correction }) {
  const motion = takeBack ?? correction;
  return [...players.keys()].filter(
    (seat) => motion && !players[seat].bot && !view.resigned.includes(seat) && !motion.agreed.includes(seat),
  );
}

export class Strips {
  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.element = h("div", { class: "strips", "aria-live": "polite" });
    this.said = "";
  }

  /** Strips that say the same stay, so that they keep the focus and are read out once. */
  draw() {
    const strips = [strayNotice, standIn, takeBack, correction, pausedClock, battleClock, missed, rematch]
      .map((strip) => strip(this.shell))
      .flatMap((content) => (content ? h("p", {}, content) : []));
    const said = [this.shell.live.seat, ...strips.map((strip) => strip.textContent)].join();
    if (said !== this.said) fill(this.element, strips);
    this.said = said;
  }
}

/** @param {Shell} shell */
function strayNotice(shell) {
  const forget = () => {
    shell.strayNotice = null;
    shell.strips.draw();
  };
  const name = shell.strayNotice;
  return name && [t("strip.stray", { name }), button(t("strip.dismiss"), forget, { class: "quiet" })];
}

/** @param {Shell} shell */
function standIn(shell) {
  const { players, view } = shell.live;
  const seat = shell.live.seat ?? shell.lent;
  if (seat === null || view.result || !(players[seat].away || players[seat].bot)) return null;
  return [
    players[seat].away ? t("strip.away") : t("strip.bot"),
    button(t("strip.seat-back"), () => shell.request("hand-over", { seat, bot: null }), { class: "primary" }),
  ];
}

/** @param {Shell} shell */
function takeBack(shell) {
  const { take_back: wish, seat, players } = shell.live;
  if (!wish) return null;
  return [
    wish.seat === seat ? t("strip.own-take-back") : t("strip.take-back", { name: players[wish.seat].name }),
    vote(shell, "answer-take-back", wish.agreed.includes(seat ?? -1)),
  ];
}

/** @param {Shell} shell */
function correction(shell) {
  const changes = shell.live.correction?.changes.map((change) => [" ", shell.words(change)]);
  if (!changes) return null;
  return [h("span", {}, t("strip.correction"), changes), vote(shell, "answer-correction", shell.live.host)];
}

/** @param {Shell} shell @param {string} request @param {boolean} mayWithdraw */
function vote(shell, request, mayWithdraw) {
  const { seat, players } = shell.live;
  const asked = awaited(shell.live);
  const answer = (/** @type {boolean} */ agree) => () => shell.request(request, { agree });
  return [
    asked.includes(seat ?? -1)
      ? [
          button(t("strip.agree"), answer(true), { class: "primary" }),
          button(t("strip.refuse"), answer(false)),
        ]
      : [" ", t("strip.waiting", { names: listed(asked.map((other) => players[other].name)) })],
    mayWithdraw && button(t("strip.withdraw"), answer(false)),
  ];
}

/** @param {Shell} shell */
function pausedClock(shell) {
  const { clock, view, host, seat } = shell.live;
  if (!clock?.paused || view.result) return null;
  const start = () => shell.request("pause-clock", { paused: false });
  return [t("strip.paused"), (host || seat !== null) && button(t("strip.start"), start)];
}

/** @param {Shell} shell */
function battleClock({ live }) {
  const deadline = live.clock?.deadlines[-1];
  return deadline ? t.parts("strip.battle", { left: countdown(deadline) }) : null;
}

/** @param {Shell} shell */
function missed({ replay }) {
  const { unseen } = replay;
  if (!unseen) return null;
  return [
    t("strip.missed", { n: unseen.count }),
    button(t("strip.play-back"), () => replay.start(unseen.since), { class: "primary" }),
    button(t("strip.dismiss"), () => replay.dismiss(), { class: "quiet" }),
  ];
}

/** @param {Shell} shell */
function rematch(shell) {
  return shell.live.rematch && [t("strip.rematch"), rematchButton(shell)];
}
