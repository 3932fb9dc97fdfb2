// Between the map and the battle: how to fight, the battlefield, the draft, and the survivors of a real table.

import { cardLegend } from "../../boards/hex/cards.js";
import { offered } from "../../boards/territory/conquest.js";
import { redraw } from "../../boards/territory/redraw.js";
import { button, h } from "../../lib/dom.js";
import { seatName, seatStyle } from "../../lib/seats.js";
import { cardFace, glyphInWords } from "../heroscape.js";
import { battlefield } from "./battlefield.js";
import { printSheet } from "./sheet.js";
import { survivorForm, survivorList } from "./survivors.js";
import { t } from "./words.js";

const OFFERED_HERE = ["fight", "pick-field", "enlist", "take-suggestion", "report"];

export class Council {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.armies = h("div", { class: "armies" });
    this.business = h("div", { class: "business" });
    this.moment = "";
    this.element = h("div", { class: "rs-council" }, this.armies, this.business);
  }

  /** Whether the choice is offered here, and so not in the bar. @param {Choice} choice */
  offers({ action }) {
    return !this.table.state.view.guest && OFFERED_HERE.includes(action.type);
  }

  /** @param {TableState} state */
  update({ view, seat, choices, prompt }) {
    const { table } = this;
    const { attacker, defender, at_table: atTable, battlefield: chosen } = view.engagement;
    const own = [attacker, defender].find((side) => side.seat === seat);
    const field = battlefield(table, chosen);
    redraw(this.armies, view.engagement, () => [
      this.army(attacker, "attacker"),
      this.army(defender, "defender"),
      field && h("p", {}, h("b", {}, field.name), h("small", {}, field.about)),
      atTable && field && button(t("sheet.print"), () => printSheet(table)),
    ]);
    /** @type {Record<string, () => Child>} */
    const stages = {
      way: () => this.tiles("fight", ({ way }) => ({ about: t(`way.${way}`) })),
      battlefield: () => this.tiles("pick-field", (pick) => battlefield(table, pick.battlefield)),
      draft: () => own && this.roster(own),
      report: () => own && offered(table, "report").length > 0 && survivorForm(table, own),
      confirm: () => [attacker, defender].map((side) => survivorList(table, side)),
    };
    // What has been typed or scrolled to stays while the other side makes its own choices.
    const moment = JSON.stringify([view.battles, view.stage, seat]);
    const scrolled = moment === this.moment ? [this.element.scrollTop, this.business.scrollTop] : [0, 0];
    this.moment = moment;
    redraw(
      this.business,
      [moment, choices, prompt.parts, own?.bought],
      () => stages[view.stage]?.() || h("p", { class: "muted" }, table.words(prompt.parts)),
    );
    [this.element.scrollTop, this.business.scrollTop] = scrolled;
    if (choices.length === 1)
      this.business.querySelector("[data-next]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} type @param {(action: Action) => {name?: string, about: string} | null} describe */
  tiles(type, describe) {
    const tiles = offered(this.table, type).map(({ action, label }) => {
      const { name = this.table.words(label), about } = describe(action) ?? {};
      return button([h("b", {}, name), " ", h("small", {}, about)], () => this.table.act(action), {
        "data-action": type,
        "data-next": true,
      });
    });
    return tiles.length > 0 && h("div", { class: "tiles" }, tiles);
  }

  /** @param {any} side @param {string} role */
  army(side, role) {
    const { content, state } = this.table;
    const spent = side.budget - side.unspent;
    const ground = { place: content.territories[side.territory].name, n: state.view.armies[side.territory] };
    return h(
      "section",
      { style: seatStyle(side.seat) },
      h("h2", {}, seatName(side.seat, state.players[side.seat].name)),
      h("small", {}, t(`army.${role}`, ground)),
      h(
        "div",
        {
          class: "meter",
          style: { "--full": `${(100 * spent) / (side.budget || 1)}%` },
          tip: t("points.tip"),
          tabindex: 0,
        },
        t.parts("army.spent", { share: h("b", {}, `${spent}/${side.budget}`) }),
      ),
      h(
        "ul",
        {},
        side.free.map((/** @type {string} */ name) => h("li", {}, name, " ", h("small", {}, t("army.free")))),
        withCopies(side.bought).map((line) => h("li", {}, line)),
        side.treasures.map((/** @type {string} */ name) =>
          h("li", { class: "muted", tip: glyphInWords(this.table, name) }, this.table.word(`glyph.${name}`)),
        ),
      ),
    );
  }

  /** Every card that the side may draft. Those that it can take now are buttons. @param {any} side */
  roster(side) {
    const { table } = this;
    const [open, [suggest]] = [offered(table, "enlist"), offered(table, "take-suggestion")];
    const cards = table.content.library.cards.filter((/** @type {any} */ card) =>
      side.roster.includes(card.name),
    );
    /** @type {HTMLElement[]} */
    const roster = cards.map((/** @type {any} */ card) => {
      const choice = open.find(({ action }) => action.card === card.name);
      const verb = h("span", { class: "unseen" }, t("draft", { card: card.name }), " ");
      return button([verb, cardFace(card, table)], () => choice && table.act(choice.action), {
        disabled: !choice,
        "data-next": Boolean(choice),
        "data-key": card.name,
      });
    });
    return [
      suggest &&
        h(
          "p",
          { class: "suggestion" },
          button(table.words(suggest.label), () => table.act(suggest.action), {
            class: "primary",
            "data-next": true,
          }),
          withCopies(side.suggestion).join(", "),
        ),
      cardLegend(roster),
      h("div", { class: "roster" }, roster),
    ];
  }
}

/** Names with their number of copies. @param {string[]} names */
function withCopies(names) {
  return [...new Set(names)].map((name) => {
    const copies = names.filter((other) => other === name).length;
    return copies > 1 ? `${copies} × ${name}` : name;
  });
}
