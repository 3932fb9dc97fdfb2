// The side panel: what wins, how each player stands, and the leaders, glyphs and dead of the campaign.

import { tally } from "../../boards/territory/conquest.js";
import { h } from "../../lib/dom.js";
import { listed } from "../../lib/language.js";
import { glyphInWords } from "../heroscape.js";
import { inline, leader, sigil, treasure, wellspring } from "./symbols.js";
import { t } from "./words.js";

/** @param {string} heading @param {Child} text */
const headed = (heading, text) => h("p", { class: "muted" }, h("b", {}, heading), " ", text);

/** @param {Table} table */
export function goal(table) {
  const [{ terms }, { view }] = [table.content, table.state];
  const { switches } = /** @type {any} */ (table.game.options.variants);
  const variants = terms.variants.map((/** @type {string} */ name, /** @type {number} */ at) => [
    at > 0 && ", ",
    h("span", { class: "rs-term", tip: switches[name].meaning, tabindex: 0 }, switches[name].title),
  ]);
  const figures = { round: terms.endgame_rounds, n: terms.endgame_battles, fought: view.battles };
  return [
    headed(t("goal"), t(`goal.${terms.endgame}`, figures)),
    view.round <= 1 && h("p", { class: "muted" }, table.word("note.summon")),
    variants.length > 0 && headed(t("variants"), variants),
  ];
}

/** @param {Table} table */
export function holdings(table) {
  const { view } = table.state;
  /** @param {Child} mark @param {string} text @param {string} tip @param {number} territory */
  const line = (mark, text, tip, territory) => {
    const name = h("span", { class: "rs-term", tip, tabindex: 0 }, text);
    const place = table.words([
      { kind: "place", value: territory, text: table.content.territories[territory].name },
    ]);
    return h("p", { class: "muted" }, inline(mark), t.parts("holding", { name, place }));
  };
  const glyphs = (/** @type {any[]} */ placed, /** @type {() => Child} */ mark) =>
    placed.map(({ name, territory }) =>
      line(mark(), table.word(`glyph.${name}`), glyphInWords(table, name), territory),
    );
  const found = [...glyphs(view.treasures, treasure), ...glyphs(view.wellsprings, wellspring)];
  return [
    view.leaders.map((/** @type {any} */ { card, home, territory, tokens }) =>
      line(
        home === null ? leader() : sigil(table.content.generals[home]),
        card,
        t("leader", { card, n: tokens }),
        territory,
      ),
    ),
    found.length > 0 &&
      h("details", {}, h("summary", { class: "muted" }, t("glyphs", { n: found.length })), found),
    view.dead.length > 0 && headed(t("dead"), listed(view.dead)),
  ];
}

/** What a seat's summons are made of. @param {Table} table @param {number} seat */
function summonsTip({ content, state: { view } }, seat) {
  /** @type {World["territories"]} */
  const lands = content.territories;
  const held = lands
    .map(({ name }, id) => ({ name, n: view.yields[id], owner: view.owners[id] }))
    .filter(({ owner }) => owner === seat);
  const plain = held.filter(({ n }) => n === 1).length;
  const { income } = view.players[seat];
  const rest = held.reduce((left, { n }) => left - n, income);
  const lines = [
    t("summons.tip", { n: income }),
    ...held.filter(({ n }) => n !== 1).map((land) => t("summons.land", land)),
    plain && t("summons.plain", { n: plain }),
    rest && t("summons.variants", { n: rest }),
  ];
  return lines.filter(Boolean).join("\n");
}

/** @param {Table} table @param {number} seat */
export function playerLine(table, seat) {
  const { view, players } = table.state;
  const { generals, team, in_play: inPlay, territories, tokens, income } = view.players[seat];
  if (!generals.length) return null;
  /** @type {string[]} */
  const mates = team.flatMap((/** @type {number} */ other) => (other === seat ? [] : [players[other].name]));
  return [
    h(
      "div",
      { class: "rs-allegiance" },
      generals.map((/** @type {string} */ general) =>
        h("span", { tip: t("general.tip", { general }) }, inline(sigil(general)), general),
      ),
      mates.length > 0 && h("small", {}, t("mates", { names: listed(mates) })),
    ),
    inPlay
      ? tally([
          [t("territories", { n: territories }), t("territories.tip", { n: view.owners.length })],
          [t("tokens", { n: tokens }), t("tokens.tip")],
          [t("summons", { n: income }), summonsTip(table, seat)],
        ])
      : h("small", {}, t("out")),
  ];
}
