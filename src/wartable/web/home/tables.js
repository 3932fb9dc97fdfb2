// The lists of this browser's games.

import { send } from "../lib/api.js";
import { confirmed, showFailure } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { keyTo } from "../lib/keys.js";
import { language, listed } from "../lib/language.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} game
 * @property {number} updated
 * @property {number[]} seats This browser's.
 * @property {boolean} host
 * @property {Player[]} players
 * @property {number} round
 * @property {number[]} to_act
 * @property {{winners: number[]} | null} result
 */

/** @param {Listed} table */
export function myMove({ to_act: waited, seats, players }) {
  return waited.some((seat) => seats.includes(seat) && !players[seat].bot);
}

/** @param {Listed} table */
function standing({ players, result, round, to_act: waited }) {
  const names = listed((result?.winners ?? waited).map((seat) => players[seat].name));
  if (result) return result.winners.length ? t("standing.won", { names }) : t("standing.drawn");
  return round ? t("standing.round", { round, names }) : t("standing.set-up", { names });
}

/** @param {Listed[]} tables @param {GameInfo[]} games @param {() => unknown} redraw */
export function tableList(tables, games, redraw) {
  const remove = async (/** @type {string} */ id) => {
    if (await confirmed(t("delete.question"), t("delete.detail"), t("delete")))
      await send(`tables/${id}`, { method: "DELETE", key: keyTo(id) }).then(redraw, showFailure);
  };
  const row = (/** @type {Listed} */ table) => {
    const title = games.find((game) => game.id === table.game)?.title ?? table.game;
    const moment = new Date(1000 * table.updated);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, title, myMove(table) && h("mark", {}, t("your-move"))),
        h("small", {}, standing(table)),
      ),
      h(
        "div",
        { class: "sitters" },
        table.players.map((player, seat) => seatName(seat, player.name)),
      ),
      h(
        "small",
        {},
        moment.toLocaleString(locale, {
          year,
          month: "short",
          day: "numeric",
          hour: "numeric",
          minute: "2-digit",
        }),
      ),
      h("a", { class: "button", href: `/table/${table.id}` }, table.result ? t("open") : t("resume")),
      table.host && button(t("delete"), () => remove(table.id), { class: "quiet" }),
    );
  };
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  return h("ul", { class: "tables" }, tables.map(row));
}
