import { HexBoard } from "../boards/hex.js";
import { withTipStops } from "../boards/hex/cards.js";
import { Market } from "../boards/hex/market.js";
import { button, decimal, fill, h, useStyle } from "../lib/dom.js";
import { die, translated, unitCard } from "./banners/cards.js";
import { animate, scene, spacesOf } from "./banners/field.js";
import { labelOf, noteOn } from "./banners/note.js";
import { Orders } from "./banners/orders.js";
import { briefing, standing } from "./banners/panel.js";
import { t } from "./banners/words.js";

await useStyle(new URL("./banners/banners.css", import.meta.url));

/** The actions that the board and the tools offer, and so the shell does not. */
const OWN = ["draft", "deploy", "activate", "move", "attack", "use"];

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  /** @type {Banners.Content} */
  const content = table.content;
  const spaces = spacesOf(content);
  const board = new HexBoard(spaces, {
    click,
    hover,
    describe,
    label: (space) => labelOf(table, spaces[space], space),
    home: content.portals[table.state.seat ?? 0],
  });
  const orders = new Orders(table, board);
  const card = h("div", { class: "bb-reading" });
  const market = new Market(table, board, () =>
    Object.entries(content.cards).map(([name, { biome }]) => ({
      group: translated(table, content.biomes[biome].name),
      card: name,
      face: unitCard(content, name, table),
    })),
  );
  /** @type {number | null} The unit whose card was read last. */
  let reading = null;
  /** What the panel's card was drawn from. It stays while that does, and so keeps the focus. */
  let drawn = "";
  /** The card that is being placed. */
  let reserve = "";
  /** The card that had the focus last in the draft. The panel repeats it, where the keyboard reaches its tips. */
  let browsed = "";
  market.element.addEventListener("focusin", ({ target }) => {
    browsed = /** @type {HTMLElement} */ (target).dataset.card ?? "";
    read(null);
  });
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
    const unit = units().findIndex(({ at }) => at === space);
    if (space !== null) read(unit >= 0 ? unit : (orders.unit() ?? reading));
    if (table.state.view.stage !== "deploy") orders.hover(space);
  }

  /** @param {number} space @returns {Child} */
  function describe(space) {
    return [noteOn(table, spaces[space], space), orders.forecast(space)];
  }

  /** @param {number | null} unit */
  function read(unit) {
    reading = unit;
    const shown = units()[unit ?? -1];
    const name = shown?.card ?? (table.state.view.stage === "draft" ? browsed : reserve);
    const look = JSON.stringify([name, shown]);
    if (look === drawn) return;
    drawn = look;
    if (name) fill(card, withTipStops(unitCard(content, name, table, shown)));
    else fill(card, h("p", { class: "muted" }, t("card.none")));
  }

  function deployTools() {
    const names = [...new Set(offered("deploy").map(({ action }) => action.card))];
    return names.map((name) => {
      const take = () => {
        reserve = name;
        read(null);
        table.refresh();
      };
      return button(content.cards[name].name, take, {
        class: "bb-reserve",
        "aria-pressed": String(name === reserve),
      });
    });
  }

  return {
    board: board.element,
    panel: h("section", { class: "panel" }, card, briefing(table)),
    update({ view }, fresh) {
      if (!berths().length) reserve = offered("deploy")[0]?.action.card ?? "";
      board.paint(scene(content, view));
      animate(board, table, fresh);
      orders.update();
      market.update(view.stage === "draft");
      read(reserve ? null : (view.active ?? reading));
    },
    select({ chosen }) {
      if (table.state.view.stage !== "deploy") orders.show(chosen?.places ?? []);
      else board.highlight(new Map(berths().map(({ action }) => [action.to, "reach"])));
    },
    hides: ({ action }) => OWN.includes(action.type) || (action.type === "done" && orders.isBusy),
    tools({ chosen }) {
      const { stage } = table.state.view;
      if (stage === "draft") return market.tools();
      return stage === "deploy" ? deployTools() : !chosen && orders.tools();
    },
    goal: (moves) => orders.goal(moves),
    point: (place) => board.point(place === null ? null : Number(place)),
    playerLine: (seat) => standing(table, seat),
    part({ kind, value }) {
      if (kind === "decimal") return new Text(decimal(Number(value)));
      return kind.endsWith("-die") ? die(value, kind.split("-")[0]) : null;
    },
  };
}
