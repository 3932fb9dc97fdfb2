import { h } from "../lib/dom.js";
import { seatName, seatStyle } from "../lib/seats.js";
import { countdown } from "./clock.js";
import { t } from "./words.js";

/** A user's own bot keeps its name. @param {string} bot */
export function botName(bot) {
  return ["random", "easy", "normal", "hard"].includes(bot) ? t(`bot.${bot}`) : bot;
}

/** @param {TableState} state @param {GameScreen} screen */
export function playerList({ players, view, seat: own, clock }, screen) {
  const rows = players.map((player, seat) => {
    const notes = [
      player.bot ? t("player.bot", { level: botName(player.bot) }) : seat === own && t("player.you"),
      player.away && t("player.away"),
      view.resigned.includes(seat) && t("player.resigned"),
      view.result?.winners.includes(seat) && t("player.winner"),
    ];
    return h(
      "li",
      { style: seatStyle(seat), "aria-current": view.to_act.includes(seat) && "true" },
      h(
        "div",
        { class: "who" },
        seatName(seat, player.name),
        h(
          "small",
          {},
          notes.filter(Boolean).join(", "),
          clock?.deadlines[seat] && notes.some(Boolean) && " · ",
          clock?.deadlines[seat] && countdown(clock.deadlines[seat]),
        ),
      ),
      screen.playerLine?.(seat),
    );
  });
  return h("ul", { class: "players", "aria-label": t("players") }, rows);
}
