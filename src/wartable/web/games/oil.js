import { Placing } from "../boards/territory-actions.js";
import { button, h, useStyle } from "../lib/dom.js";
import { OfferForm } from "./oil/form.js";
import { WorldMap } from "./oil/map.js";
import { offerCards } from "./oil/offers.js";
import { playerLine, SidePanel } from "./oil/panel.js";
import {
  advanceControls,
  annexDetails,
  attackDetails,
  convoyDetails,
  listed,
  sharesControls,
} from "./oil/war.js";

await useStyle(new URL("./oil/oil.css", import.meta.url));

export { emblem } from "./oil/emblem.js";

/** The kinds of action that this module offers in its own way. */
const OWN = ["offer", "accept", "decline", "surrender", "launch", "advance", "divide"];
const AT_ONCE = ["starve"];

/** @param {Table} table @returns {GameScreen} */
export function mount(table) {
  const map = new WorldMap(table);
  const form = new OfferForm(table);
  const panel = new SidePanel(table, form, map);
  const placing = new Placing();
  map.board.element.append(form.element);

  function offerButton() {
    const { view, seat } = table.state;
    const wanted = ["food-trades", "goods-trades", "agreements", "orders", "respite"].includes(view.stage);
    const label = view.stage.endsWith("trades") ? "Offer a trade…" : "Make an offer…";
    const busy = view.offers.some((/** @type {any} */ open) => open.waiting.includes(seat));
    return wanted && !busy && button(label, () => form.open(), { "data-action": "offer" });
  }

  return {
    board: map.board.element,
    panel: panel.element,
    update(state, fresh) {
      map.update(state.view, fresh);
      panel.update(state);
      form.update();
    },
    select: (picking) => map.select(picking),
    point: (place) => map.board.point(place),
    playerLine: (seat) => playerLine(table.state.view, seat),
    hides: ({ action }) =>
      OWN.includes(action.type) ||
      (action.type === "end-pact" && !table.state.view.stage.endsWith("defaults")),
    instant: (choice) => (AT_ONCE.includes(choice.action.type) ? choice.action : placing.instant(choice)),
    repeats: (action) => action.type === "attack",
    tools: () =>
      map.aiming()
        ? map.aimControls()
        : [
            offerCards(table, form),
            offerButton(),
            table.state.view.round > 0 && listed(table, "reinforce").length > 0 && placing.control(),
            advanceControls(table),
            sharesControls(table),
            table.state.view.stage === "attack" && blocked(table),
          ],
    details(choice) {
      const { type } = choice.action;
      if (type === "attack") return attackDetails(table, choice);
      if (type === "annex") return annexDetails(table, choice);
      return type === "move" || type === "retreat" ? convoyDetails(table, choice) : null;
    },
  };
}

/** A word for a player who is asked to attack and has nothing to click. @param {Table} table */
function blocked(table) {
  const { view, seat } = table.state;
  const idle = view.turn === seat && !listed(table, "attack").length;
  return idle && h("span", { class: "muted" }, "You have no attack to make.");
}
