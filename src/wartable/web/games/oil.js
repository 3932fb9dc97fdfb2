import { offered } from "../boards/territory/conquest.js";
import { button, h, useStyle } from "../lib/dom.js";
import { Aim } from "./oil/aim.js";
import { attackDetails } from "./oil/attack.js";
import { OfferForm } from "./oil/form.js";
import { icon } from "./oil/icons.js";
import { WorldMap } from "./oil/map.js";
import { offerCards } from "./oil/offers.js";
import { SidePanel } from "./oil/panel.js";
import { Placement } from "./oil/placement.js";
import { playerLine } from "./oil/stocks.js";
import { breaches } from "./oil/treaties.js";
import { advanceControls, annexDetails, convoyDetails, sharesControls } from "./oil/war.js";
import { t } from "./oil/words.js";

await Promise.all(
  ["map", "panel", "bar"].map((name) => useStyle(new URL(`./oil/${name}.css`, import.meta.url))),
);

/** The kinds of action that this module offers in its own way. */
const OWN = ["offer", "accept", "decline", "surrender", "launch", "advance", "divide"];
const STAGES_OF_OFFERS = ["food-trades", "goods-trades", "agreements", "orders", "respite"];
const PICTURED = ["good", "unit", "weapon"];

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const aim = new Aim(table);
  const map = new WorldMap(table, aim);
  const form = new OfferForm(table);
  const panel = new SidePanel(table, form, aim);
  const placing = new Placement(table);
  map.board.element.append(form.element);

  function offerButton() {
    const { view, seat } = table.state;
    const asked = view.offers.some((/** @type {any} */ open) => open.waiting.includes(seat));
    if (asked || table.guided() || !STAGES_OF_OFFERS.includes(view.stage)) return null;
    const label = view.stage.endsWith("trades") ? t("offer.trade") : t("offer.any");
    return button(label, () => form.open(), { "data-action": "offer" });
  }

  /** @param {Picking} picking */
  function tools({ chosen, picked }) {
    const { view, seat } = table.state;
    if (chosen && OWN.includes(chosen.action.type)) return null;
    if (aim.active()) return aim.controls();
    const attacking = view.stage === "attack" && view.turn === seat;
    const armed =
      (attacking || view.stage === "respite") && !chosen && !picked.length && aim.silos().length > 0;
    const stuck = attacking && !table.guided() && !offered(table, "attack").length;
    return [
      offerCards(table, form),
      offerButton(),
      !chosen && placing.controls(),
      advanceControls(table),
      sharesControls(table),
      stuck && h("span", { class: "muted" }, t("attack.none")),
      armed && button(t("launch.begin"), () => aim.begin(), { class: "danger arm" }),
    ];
  }

  return {
    board: h("div", { class: "war-room" }, panel.ticker, map.board.element),
    panel: panel.element,
    update(state, fresh) {
      aim.update();
      placing.update();
      map.update(state.view, fresh);
      panel.update(state);
      form.update();
    },
    select: (picking) => map.select(placing.narrowed(picking)),
    point: (place) => map.board.point(place),
    playerLine: (seat) => playerLine(table, seat),
    part: ({ kind, value, text }) =>
      PICTURED.includes(kind)
        ? h("span", { class: "pictured" }, icon(value === "army" ? "armies" : value), text)
        : null,
    hides: (choice) =>
      OWN.includes(choice.action.type) ||
      (aim.active() && !aim.answering()) ||
      (choice.action.type === "end-pact" && breaches(table).includes(choice)),
    instant: (choice) => (choice.action.type === "starve" ? choice.action : placing.instant(choice)),
    repeats: (action) => action.type === "attack",
    tools,
    details(choice) {
      const { type } = choice.action;
      if (type === "attack") return attackDetails(table, choice);
      if (type === "annex") return annexDetails(table, choice);
      if (type === "launch") return aim.order(choice.action);
      return ["move", "retreat", "advance"].includes(type) ? convoyDetails(table, choice) : null;
    },
  };
}
