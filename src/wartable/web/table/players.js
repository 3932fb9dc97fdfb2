import { h } from "../lib/dom.js";
import { seatName, seatStyle } from "../lib/seats.js";
import { countdown } from "./clock.js";

/** @param {TableState} state @param {GameScreen} screen */
export function playerList({ players, view, seat: own, clock }, screen) {
  const rows = players.map((player, seat) => {
    const notes = [
      player.bot ? `${player.bot} bot` : seat === own && "you",
      player.away && "away",
      view.resigned.includes(seat) && "resigned",
      view.result?.winners.includes(seat) && "winner",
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
  return h("ul", { class: "players", "aria-label": "Players" }, rows);
}
