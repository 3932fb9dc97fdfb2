// RiSkape shows one of three things: the map, the council that prepares a hex battle, or the battle.

import { redraw } from "../boards/territory/redraw.js";
import { button, fill, h, segments, useStyle } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { battlePart, mountBattle } from "./heroscape.js";
import { mountCampaign } from "./riskape/campaign.js";
import { Council } from "./riskape/council.js";
import { t } from "./riskape/words.js";

await useStyle(new URL("./riskape/riskape.css", import.meta.url));

export { editors } from "./riskape/switches.js";

const [BY_BOT, BY_HAND] = ["bot-fights-this-battle", "fight-this-battle-myself"];
const COUNCIL_STAGES = ["way", "battlefield", "roll-to-draft", "draft", "report", "confirm"];

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const campaign = mountCampaign(table);
  const council = new Council(table);
  /** @type {GameScreen | null} A new one for each battle. */
  let battle = null;
  let battleNumber = -1;
  let peeking = false;
  const [strip, scene, panel] = [
    h("div", { class: "rs-battle-strip" }),
    h("div", { class: "rs-scene" }),
    h("div"),
  ];
  const active = () => battle ?? campaign;

  function show() {
    const { view } = table.state;
    const front =
      battle?.board ?? (COUNCIL_STAGES.includes(view.stage) && view.engagement && council.element);
    peeking &&= Boolean(front);
    const [board, side] = [(!peeking && front) || campaign.board, active().panel];
    if (scene.firstChild !== board) fill(scene, board);
    if (panel.firstChild !== side) fill(panel, side);
    const peek = (/** @type {boolean} */ on) => {
      peeking = on;
      show();
    };
    /** @type {[boolean, string][]} */
    const scenes = [
      [false, t("show.battle")],
      [true, t("show.map")],
    ];
    const facts = front && stripFacts(table.state);
    redraw(
      strip,
      facts,
      () => front && [battleTitle(table), handOver(table), segments(t("show"), scenes, peeking, peek)],
    );
  }

  return {
    board: h("div", { class: "riskape" }, strip, scene),
    panel,
    update(state, fresh) {
      const { guest, battles, engagement } = state.view;
      if (!guest) battle = null;
      else if (!battle || battleNumber !== battles) battle = mountBattle(table, ({ view }) => view.guest);
      battleNumber = battles;
      const [ours, theirs] = [
        fresh.filter(({ values }) => !values.sides),
        fresh.filter(({ values }) => values.sides),
      ];
      campaign.update(state, ours);
      show();
      if (engagement && !guest) council.update(state);
      battle?.update(state, theirs);
    },
    select: (picking) => active().select?.(picking),
    point: (place) => campaign.point?.(place),
    playerLine: (seat) => campaign.playerLine?.(seat),
    part: (part) => battlePart(part, table),
    hides: (choice) => council.offers(choice) || Boolean(active().hides?.(choice)),
    instant: (choice) => active().instant?.(choice) ?? null,
    completes: () => Boolean(active().completes?.()),
    repeats: (action) => Boolean(active().repeats?.(action)),
    tools: (picking) => active().tools?.(picking),
    details: (choice) => active().details?.(choice) ?? null,
  };
}

/** All that the strip above a battle depends on. @param {TableState} state */
function stripFacts({ view, seat, orders, prompt }) {
  const { attacker, defender, at_table: atTable } = view.engagement;
  const sides = [attacker, defender].map((side) => [side.territory, side.way, side.by_bot]);
  return [sides, atTable, seat, orders, prompt.id === null];
}

/** @param {Table} table */
function battleTitle({ state, content }) {
  const { attacker, defender } = state.view.engagement;
  const name = (/** @type {any} */ side) => [
    seatName(side.seat, state.players[side.seat].name),
    side.by_bot && [" ", h("small", {}, t("by-bot"))],
  ];
  return h(
    "p",
    {},
    h("b", {}, t("battle", { place: content.territories[defender.territory].name })),
    " ",
    h("span", {}, t.parts("against", { attacker: name(attacker), defender: name(defender) })),
  );
}

/** The button with which a person leaves the battle to a bot, or takes it back. @param {Table} table */
function handOver(table) {
  const { seat, orders, prompt, view } = table.state;
  const { attacker, defender, at_table: atTable } = view.engagement;
  const own = [attacker, defender].find((side) => side.seat === seat);
  if (!own || prompt.id === null || atTable || (!own.way && !own.by_bot)) return null;
  const others = Object.keys(orders).filter((name) => orders[name] && name !== BY_BOT && name !== BY_HAND);
  return own.by_bot
    ? button(t("take-over"), () => table.setOrders([...others, BY_HAND]), { class: "primary" })
    : button(t("hand-over"), () => table.setOrders([...others, BY_BOT]));
}
