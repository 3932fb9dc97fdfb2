// A game's card on the home page, with every way into it.

import { openTable, startTable } from "../lib/api.js";
import { fill, h, svg } from "../lib/dom.js";
import { opener } from "../lib/opener.js";
import { usualBot } from "../lib/seats.js";
import { t } from "./words.js";

/** @typedef {{guide?: string, moment?: string}} Scenes The titles of those that a game has. */

/** The game's picture, or else its initial. @param {GameInfo} game */
export function emblem(game) {
  const frame = h("div", { class: "emblem", "aria-hidden": "true" });
  const initial = () => fill(frame, h("b", {}, [...game.title][0]));
  if (game.has_module)
    import(`../games/${game.id}/emblem.js`).then((module) => fill(frame, module.emblem())).catch(initial);
  else initial();
  return frame;
}

/** @param {GameInfo} game @param {Scenes} scenes */
export function gameCard(game, scenes) {
  const scene = (/** @type {keyof Scenes} */ name) => () =>
    openTable("scenes", { game: game.id, scene: name });
  const quick = (/** @type {number} */ people) => () => {
    const players = Array.from({ length: game.usual_players }, (_, seat) => ({
      name: "",
      bot: seat < people ? null : usualBot(game),
    }));
    return startTable(game.id, players, game.quick_options);
  };
  const [least, most] = [game.players[0], game.players.at(-1)];
  const arrow = svg(
    "svg",
    { viewBox: "0 0 10 10", "aria-hidden": "true" },
    svg("path", { d: "M2 1l7 4-7 4z" }),
  );
  return h(
    "article",
    { class: "game", "data-game": game.id, "aria-label": game.title },
    h(
      "header",
      {},
      h("h2", {}, game.title),
      h("small", {}, least === most ? t("players", { n: least }) : t("players.range", { least, most })),
    ),
    h("p", {}, game.summary),
    h(
      "div",
      { class: "picture" },
      emblem(game),
      scenes.moment &&
        opener([arrow, scenes.moment], scene("moment"), { class: "moment", tip: t("moment.meaning") }),
    ),
    h(
      "div",
      { class: "ways" },
      scenes.guide && opener(t("learn"), scene("guide"), { tip: t("learn.meaning") }),
      opener(t("quick"), quick(1), { class: "primary", tip: t("quick.meaning") }),
    ),
    h(
      "footer",
      {},
      h("a", { href: `/new/${game.id}` }, t("set-up")),
      opener(t("watch"), quick(0), { class: "link" }),
      h("a", { href: `/rules/${game.id}` }, t("rules")),
    ),
  );
}
