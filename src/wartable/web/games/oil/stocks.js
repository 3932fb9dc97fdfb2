// What the players hold: each one's line in the list, the seat's own stocks, and how near the world is to its end.

import { h } from "../../lib/dom.js";
import { icon } from "./icons.js";
import { GOODS } from "./lookup.js";
import { t } from "./words.js";

const BEFORE_EATING = ["food-defaults", "orders", "food-trades"];

const signed = (/** @type {number} */ count) => (count < 0 ? `−${-count}` : `+${count}`);

/** A prepared position may have weapons before their turn. @param {any} view */
export function isNuclear(view) {
  return view.nuclear_since !== null || view.arsenals.length + view.ruins.length > 0;
}

/** @param {Table} table @param {number} seat */
export function playerLine(table, seat) {
  const { view } = table.state;
  const { territories, armies, reserve, makers, food, oil } = view.players[seat];
  if (view.round && !armies) return h("small", {}, t("player.out"));
  const place = view.order.indexOf(seat) + 1;
  const tips = {
    lands: t("player.lands.tip", { n: territories, ...makers }),
    armies: t("player.armies.tip", { n: armies, reserve }),
    place: place ? t("player.place", { n: place }) : "",
  };
  const held = GOODS.map((good) => {
    const tip = t("player.makers", { n: makers[good], good: table.word(`good.${good}`) });
    return h("span", { role: "img", "aria-label": tip, tip }, icon(good), makers[good]);
  });
  return h(
    "small",
    { class: "holdings", tabindex: 0, tip: Object.values(tips).join("\n").trim() },
    h("b", { tip: tips.lands }, t("player.lands", { n: territories })),
    held,
    h("span", { tip: tips.armies }, t("player.armies", { n: armies }), reserve > 0 && ` +${reserve}`),
    place > 0 && h("span", { class: "place", tip: tips.place }, place),
    view.result && h("span", {}, t("player.stocks", { food, oil })),
  );
}

/** @param {any} view @param {number} seat */
function accounts({ players, outlook }, seat) {
  const { food, oil, reserve, makers, captives } = players[seat];
  const [least, usual, most] = outlook.food.map(signed);
  /** @type {Record<string, number>} */
  const held = { food, oil, armies: reserve };
  return GOODS.map((good) => {
    const [stock, gain] = [held[good], good === "food" ? usual : signed(outlook[good])];
    const harvest = least === most ? t("gain.steady", { gain }) : t("gain.range", { least, most });
    return {
      good,
      stock,
      note: good === "food" ? harvest : t("gain.fed", { gain }),
      tip: t(`stock-tip.${good}`, { stock, n: makers[good], gain, least, usual, most, captives }),
    };
  });
}

/** Whether the seat's food will do for its next meal. @param {any} view @param {number} seat */
function needs({ players, outlook, step }, seat) {
  const now = BEFORE_EATING.includes(step);
  const short = outlook.eats - players[seat].food - (now ? 0 : outlook.food[1]);
  const text = t(`needs.${now ? "now" : "later"}.${short > 0 ? "short" : "enough"}`, {
    eats: outlook.eats,
    short,
  });
  return { now, short: short > 0, text };
}

/** The seat's secret stocks, and what a turn needs and brings. @param {any} view @param {number} seat */
export function stocks(view, seat) {
  const { short, text } = needs(view, seat);
  const tiles = accounts(view, seat).map(({ good, stock, note, tip }) =>
    h(
      "li",
      { "data-stock": good, tip, tabindex: 0 },
      h("span", {}, icon(good), h("b", {}, stock)),
      t(`stock.${good}`),
      h("small", {}, note),
    ),
  );
  const tip = t("needs.tip", view.players[seat].makers);
  return [
    h("h2", {}, t("stocks"), " ", h("small", {}, t("stocks.secret"))),
    h("ul", { class: "stocks" }, tiles),
    h("p", { class: short ? "needs failure" : "needs", tip, tabindex: 0 }, text),
  ];
}

/** The same in one line, for a screen on which the panel is out of sight. @param {any} view @param {number | null} seat */
export function ticker(view, seat) {
  const { ruins, doomsday: most, outlook } = view;
  const doom =
    isNuclear(view) &&
    h(
      "span",
      { tip: t("doom.tip", { n: ruins.length, most }) },
      icon("ruin"),
      h("b", {}, ruins.length),
      `/${most}`,
    );
  if (!outlook || seat === null) return doom;
  const { now, short, text } = needs(view, seat);
  const items = accounts(view, seat).map(({ good, stock, tip }) =>
    h(
      "span",
      { tip: good === "food" ? `${tip}\n${text}` : tip },
      icon(good),
      h("b", {}, stock),
      good === "food" && now && h("small", { class: short && "short" }, t("needs.brief", outlook)),
    ),
  );
  return [items, doom];
}

/** @param {any} view */
export function doomsday({ ruins, doomsday: most }) {
  const values = { n: ruins.length, most };
  const pips = Array.from({ length: most }, (_, at) => h("i", { class: at < ruins.length && "lost" }));
  return h(
    "div",
    {
      class: "doomsday",
      role: "img",
      "aria-label": t("doom", values),
      tip: t("doom.tip", values),
      tabindex: 0,
    },
    icon("ruin"),
    pips,
    h("b", {}, `${ruins.length}/${most}`),
  );
}
