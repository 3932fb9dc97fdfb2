import { continentLabel } from "../boards/own-map.js";
import { TerritoryBoard } from "../boards/territory.js";
import { bestSet, cardChip, everySet, handOf, playableSets } from "../boards/territory/cards.js";
import { conquest, incomeTip, offered, tally } from "../boards/territory/conquest.js";
import { wordedName, wordTheEarth } from "../boards/territory/earth.js";
import { redraw } from "../boards/territory/redraw.js";
import { h, svg, useStyle } from "../lib/dom.js";
import { t } from "./classic/words.js";

await useStyle(new URL("./classic/classic.css", import.meta.url));

/** @type {Record<string, string>} */
const FIGURES = { infantry: "infantry", cavalry: "cavalry", artillery: "cannon", wild: "joker" };
const GRID = 200;

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  /** @type {World} */
  const world = table.content;
  if (!world.look) wordTheEarth(table);
  const board = new TerritoryBoard(table, world);
  if (!world.look) {
    board.element.classList.add("earth");
    board.picture.prepend(graticule(world));
  }
  const panel = h("section", { class: "panel" });
  const { placing, hooks } = conquest(table, board);

  return {
    ...hooks,
    panel,
    update({ view, seat }, fresh) {
      board.paint(view.owners, view.armies);
      const holders = world.regions.map((_, region) =>
        view.players.findIndex((/** @type {any} */ player) => player.regions.includes(region)),
      );
      redraw(board.over, holders, () =>
        holders.map((holder, region) => continentLabel(world, region, holder, world.look?.unit ?? 0.95)),
      );
      board.animate(fresh);
      redraw(
        panel,
        [seat, view.hand, view.sets, view.best_set, offered(table, "play-set").length],
        () => seat !== null && hand(table),
      );
      panel.hidden = seat === null;
    },
    playerLine: (seat) => playerLine(table, seat),
    part: ({ kind, value }) => (kind === "card" ? chip(table, value) : null),
    hides: ({ action }) => action.type === "play-set",
    tools: () => [placing.control(), bestSet(table, playableSets(table, "armies"))],
  };
}

/** Lines on the sea, which go on past the map's edges. @param {World} world */
function graticule({ size: [width, height] }) {
  let d = "";
  for (let x = -width; x <= 2 * width; x += GRID) d += `M${x} ${-2 * height}V${3 * height}`;
  for (let y = -2 * height; y <= 3 * height; y += GRID) d += `M${-width} ${y}H${2 * width}`;
  return svg("path", { class: "graticule", d });
}

/** @param {Table} table @param {number} seat */
function playerLine({ content, state: { view } }, seat) {
  const { territories, armies, income, cards, regions } = view.players[seat];
  if (view.round && !territories) return h("small", {}, t("eliminated"));
  return tally([
    [t("territories", { n: territories }), t("territories.tip", { n: content.territories.length })],
    [t("armies", { n: armies }), t("armies.tip")],
    [t("cards", { n: cards }), t("cards.tip")],
    [`+${income}`, incomeTip(content, income, territories, regions)],
  ]);
}

/** A card is `wild`, or a territory and a figure. @param {Table} table @param {string} card */
function read(table, card) {
  const figure = card.slice(card.lastIndexOf(" ") + 1);
  return {
    figure: FIGURES[figure],
    name: t(`figure.${figure}`),
    territory: wordedName(table, card.slice(0, -figure.length).trim()),
  };
}

/** @param {Table} table @param {string} card */
function chip(table, card) {
  const { figure, name, territory } = read(table, card);
  return cardChip(figure, territory ? [territory, h("span", { class: "unseen" }, ` ${name}`)] : name);
}

/** @param {Table} table */
function hand(table) {
  const { hand: cards, sets, best_set: best } = table.state.view;
  const face = (/** @type {string} */ card) => {
    const { figure, name, territory } = read(table, card);
    const tip = territory ? t("card.tip", { territory }) : t("card.wild.tip");
    return { figure, text: [h("strong", {}, name), territory], tip };
  };
  return [
    handOf(cards, sets[0]?.cards ?? [], face),
    h("p", { class: "muted" }, t("advice", { n: best })),
    everySet(table, playableSets(table, "armies")),
  ];
}
