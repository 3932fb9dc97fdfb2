import { HexBoard } from "../boards/hex.js";
import { button, fill, h, segments, useStyle } from "../lib/dom.js";
import { symbolDie } from "./banners/art.js";
import { unitCard } from "./banners/cards.js";
import { animate, describeHex, scene, spacesOf } from "./banners/field.js";
import { Orders } from "./banners/orders.js";
import { briefing, standing } from "./banners/panel.js";

await useStyle(new URL("./banners/banners.css", import.meta.url));

export { emblem } from "./banners/emblem.js";

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  /** @type {Banners.Content} */
  const content = table.content;
  const board = new HexBoard(spacesOf(content), { click, hover, describe });
  const orders = new Orders(table, board);
  const card = h("div", { class: "bb-reading" });
  const market = h("div", { class: "bb-market", hidden: true });
  const tray = h("div", { class: "bb-tray", "aria-hidden": "true" });
  /** @type {number | null} The unit whose card was read last. */
  let reading = null;
  let reserve = "";
  let marketOpen = true;
  board.element.append(market, tray);
  if (content.biome) board.element.style.setProperty("--biome", content.biomes[content.biome].colour ?? null);

  const units = () => /** @type {Banners.Unit[]} */ (table.state.view.units);
  const offered = (/** @type {string} */ type) =>
    table.state.choices.filter(({ action }) => action.type === type);
  const berths = () => offered("deploy").filter(({ action }) => action.card === reserve);

  /** @param {number} space */
  function click(space) {
    hover(space);
    if (table.state.view.stage !== "deploy") return orders.click(space);
    const berth = berths().find(({ action }) => action.to === space);
    if (berth) table.act(berth.action);
    else table.why([space]);
  }

  /** @param {number | null} space */
  function hover(space) {
    const unit = space === null ? -1 : units().findIndex(({ at }) => at === space);
    read(unit >= 0 ? unit : (orders.unit() ?? reading));
    if (table.state.view.stage !== "deploy") orders.hover(space);
  }

  /** @param {number} space @returns {Child} */
  function describe(space) {
    return [describeHex(table, board.spaces[space], space), orders.forecast(space)];
  }

  /** @param {number | null} unit */
  function read(unit) {
    reading = unit;
    const hint = h("p", { class: "muted" }, "Point at a unit to read its card.");
    if (unit !== null && units()[unit]) fill(card, unitCard(content, units()[unit].card, units()[unit]));
    else fill(card, reserve ? unitCard(content, reserve) : hint);
  }

  function stockMarket() {
    const picks = offered("draft");
    market.hidden = !marketOpen || table.state.view.stage !== "draft";
    fill(
      market,
      !market.hidden &&
        Object.keys(content.cards).map((name) => {
          const pick = picks.find(({ action }) => action.card === name);
          return button(unitCard(content, name), () => pick && table.act(pick.action), {
            disabled: !pick,
            "data-card": name,
          });
        }),
    );
  }

  function draftTools() {
    /** @type {[boolean, string][]} */
    const sights = [
      [true, "Units"],
      [false, "Map"],
    ];
    return segments("Show", sights, marketOpen, (open) => {
      marketOpen = open;
      stockMarket();
    });
  }

  function deployTools() {
    const names = [...new Set(offered("deploy").map(({ action }) => action.card))];
    return names.map((name) => {
      const take = () => {
        reserve = name;
        read(null);
        table.refresh();
      };
      return button(content.cards[name].name, take, { class: name === reserve && "primary" });
    });
  }

  return {
    board: board.element,
    panel: h("section", { class: "panel" }, card, briefing(table)),
    update({ view }, fresh) {
      if (!berths().length) reserve = offered("deploy")[0]?.action.card ?? "";
      board.paint(scene(content, view));
      animate(board, tray, view, fresh);
      orders.update();
      stockMarket();
      read(reserve ? null : (view.active ?? reading));
    },
    select() {
      if (table.state.view.stage !== "deploy") orders.show();
      else board.highlight(new Map(berths().map(({ action }) => [action.to, "reach"])));
    },
    hides: ({ action }) => !["done", "supply"].includes(action.type),
    tools() {
      const { stage } = table.state.view;
      return stage === "draft" ? draftTools() : stage === "deploy" ? deployTools() : orders.tools();
    },
    point: (place) => board.point(place === null ? null : Number(place)),
    playerLine: (seat) => standing(table, seat),
    part: ({ kind, value }) => (kind.endsWith("-die") ? symbolDie(value, kind.split("-")[0]) : null),
  };
}
