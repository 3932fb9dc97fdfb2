// Beside the map: the step of the turn, the seat's stocks, the treaty board, defence orders and private talks.

import { offered } from "../../boards/territory/conquest.js";
import { redraw } from "../../boards/territory/redraw.js";
import { button, dropdown, h } from "../../lib/dom.js";
import { placeName, playerName } from "./lookup.js";
import { sentences } from "./offers.js";
import { schedule } from "./schedule.js";
import { isNuclear, stocks, ticker } from "./stocks.js";
import { breaches, showSurrender, treatyBoard } from "./treaties.js";
import { t } from "./words.js";

const STANCES = ["stand", "rally", "retreat", "save-oil"];

export class SidePanel {
  /** @param {Table} table @param {import("./form.js").OfferForm} form @param {import("./aim.js").Aim} aim */
  constructor(table, form, aim) {
    this.table = table;
    this.form = form;
    this.ticker = h("div", { class: "ticker", "aria-hidden": "true" });
    this.turn = h("section", { class: "panel" });
    this.stocks = h("div");
    this.treaties = h("section", { class: "panel" });
    this.ahead = h("section", { class: "panel ahead" });
    this.stances = h("div");
    this.defence = h("details", { class: "panel defence" }, h("summary", {}, t("defence")), this.stances);
    this.talks = h("details", { class: "panel talks" });
    // These stay in place while others move, so that a click on one is never lost.
    this.deeds = {
      offer: button(t("offer"), () => form.open(), { tip: t("offer.tip") }),
      surrender: button(t("surrender"), () => showSurrender(table, () => form.open()), {
        tip: t("surrender.tip"),
      }),
      launch: button(t("launch"), () => aim.begin(), { class: "danger", tip: t("launch.tip") }),
    };
    this.deedsRow = h("div", { class: "row deeds" }, Object.values(this.deeds));
    this.own = h("section", { class: "panel" }, this.stocks, this.deedsRow);
    this.element = h("div", {}, this.turn, this.own, this.ahead, this.treaties, this.defence, this.talks);
  }

  /** @param {TableState} state */
  update({ view, seat, players }) {
    const { table, deeds } = this;
    const time = [view.round, view.step, view.started, isNuclear(view), view.ruins];
    const own = [seat, view.outlook, view.players[seat ?? -1], view.step];
    const names = [seat, players.map(({ name }) => name)];
    redraw(this.turn, time, () => schedule(view, table.options));
    redraw(this.ticker, [time, own], () => ticker(view, seat));
    redraw(this.stocks, own, () => view.outlook && stocks(view, Number(seat)));
    redraw(this.treaties, [names, view.treaties, view.promises, breaches(table)], () => treatyBoard(table));
    redraw(this.ahead, view.ahead, () => [h("h2", {}, t("ahead")), sentences(table, view.ahead)]);
    redraw(this.talks, names, () => this.talkForm());
    this.drawDefence(view, seat);
    this.ahead.hidden = !view.ahead.length;
    this.own.hidden = !view.outlook;
    deeds.offer.disabled = !Object.keys(this.form.kinds()).length;
    deeds.surrender.disabled = !offered(table, "surrender").length;
    deeds.launch.disabled = !offered(table, "launch").length;
    deeds.launch.hidden = !view.arsenals.some((/** @type {any} */ held) => held.seat === seat && held.icbms);
    const shut = table.guided() || Boolean(view.result);
    this.deedsRow.hidden = shut;
    this.defence.hidden = shut || !view.round || !view.diplomacy;
    this.talks.hidden = shut || !view.outlook;
    if (view.stage === "talks") this.talks.open = true;
  }

  /** @param {any} view @param {number | null} seat */
  drawDefence(view, seat) {
    const { table } = this;
    const held = [...view.owners.keys()].filter((id) => view.owners[id] === seat);
    const open = Boolean(view.diplomacy?.stances) && table.state.prompt.id !== null;
    /** @type {[string, string][]} */
    const names = STANCES.map((stance) => [stance, table.word(`stance.${stance}`)]);
    const row = (/** @type {number} */ territory) => {
      const place = placeName(table, territory);
      const give = (/** @type {string} */ stance) => table.act({ type: "take-stance", territory, stance });
      return h("label", {}, place, dropdown(t("defence.of", { place }), names, "stand", give));
    };
    redraw(this.stances, [held, open], () => [
      h("p", { class: "muted" }, open ? t("defence.open") : t("defence.closed")),
      held.map(row),
    ]);
    this.stances.querySelectorAll("select").forEach((list, at) => {
      const given = view.stances.find((/** @type {any} */ order) => order.territory === held[at]);
      Object.assign(list, { value: given?.stance ?? "stand", disabled: !open });
    });
  }

  talkForm() {
    const { table } = this;
    const others = [...table.state.players.keys()].filter((other) => other !== table.state.seat);
    const boxes = others.map(() => h("input", { type: "checkbox" }));
    const text = h("input", {
      type: "text",
      maxlength: 500,
      placeholder: t("talks.placeholder"),
      "aria-label": t("talks.remark"),
    });
    const say = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const to = others.filter((_, at) => boxes[at].checked);
      if (await table.act({ type: "say", to, text: text.value })) text.value = "";
    };
    const hearers = others.map((other, at) => h("label", {}, boxes[at], playerName(table, other)));
    return [
      h("summary", {}, t("talks")),
      h(
        "form",
        { onsubmit: say },
        h("div", { class: "row" }, hearers),
        h("div", { class: "field" }, text, h("button", {}, t("talks.say"))),
      ),
    ];
  }
}
