// The armies beside the board.

import { withTipStops } from "../../boards/hex/cards.js";
import { arrange } from "../../boards/hex/ground.js";
import { explain, fill, h } from "../../lib/dom.js";
import { seatName } from "../../lib/seats.js";
import { cardFace, roundel } from "./cards.js";
import { figureOn, seatOf } from "./scene.js";
import { t } from "./words.js";

/** @param {string} n */
const markerTip = (n) =>
  n === "?" ? t("marker.hidden") : n === "X" ? t("marker.bluff") : t("marker.turn", { n });

/** @param {string[]} markers */
export function markerChips(markers) {
  return markers.map((n) =>
    h("span", { class: "hs-marker", role: "img", "aria-label": t("marker", { n }), tip: markerTip(n) }, n),
  );
}

/** A lone figure's Life, or else the figures. @param {HsView} view @param {HsUnit} unit */
function remainder(view, { card, figures, destroyed }) {
  if (figures.length > 1) return { left: figures.length - destroyed, all: figures.length };
  return { left: Math.max(0, card.life - view.wounds[figures[0]]), all: card.life };
}

export class Armies {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element = h("section", { class: "panel hs-armies", "aria-label": t("armies") });
    /** @type {Map<string, HTMLDetailsElement>} A row stays, so that it keeps the focus and its card stays open. */
    this.rows = new Map();
  }

  /** @param {HsView} view */
  update(view) {
    const { field, round, last_round: last } = view;
    const armies = view.scores.flatMap((_, side) => [
      this.heading(view, side),
      ...view.units.flatMap((unit, number) => (unit.side === side ? this.row(view, unit, number) : [])),
      ...view.glyphs.flatMap(([space, glyph]) =>
        glyph && figureOn(view, space)?.unit.side === side ? this.boon(glyph) : [],
      ),
    ]);
    const title = round ? t("armies.round", { field: field.name, round, last }) : field.name;
    arrange(this.element, [h("p", { class: "muted" }, title), ...armies]);
  }

  /** @param {HsView} view @param {number} side */
  heading(view, side) {
    const seat = seatOf(view, side);
    const cards = view.units
      .filter((unit) => unit.side === side)
      .map((unit) => t("armies.share", { ...unit.card, ...remainder(view, unit) }))
      .join("\n");
    return h(
      "h2",
      {},
      seatName(seat, this.table.state.players[seat].name),
      view.budgets
        ? h("small", {}, t("armies.budget", { n: view.budgets[side] }))
        : h(
            "small",
            { tip: t("armies.score.tip", { cards }), tabindex: 0 },
            t("armies.score", { n: Math.ceil(view.scores[side]) }),
          ),
    );
  }

  /** @param {string} glyph */
  boon(glyph) {
    const { table } = this;
    return h(
      "p",
      { class: "hs-boon" },
      h("b", {}, table.word(`glyph.${glyph}`)),
      " ",
      table.word(`glyph-text.${glyph}`),
    );
  }

  /** @param {HsView} view @param {HsUnit} unit @param {number} number */
  row(view, unit, number) {
    const { card, figures, reserve, markers } = unit;
    const key = `${number} ${card.name}`;
    const row =
      this.rows.get(key) ??
      h("details", { class: "hs-unit" }, h("summary"), withTipStops(cardFace(card, this.table)));
    this.rows.set(key, row);
    const { left, all } = remainder(view, unit);
    const lone = figures.length === 1;
    row.classList.toggle("gone", !left);
    row.classList.toggle("acting", number === view.acting.unit);
    const remains = lone ? t("armies.life", { left, all }) : t("armies.figures", { left, all });
    explain(row.children[0], [remains, ...new Set(markers.map(markerTip))].join("\n"));
    fill(
      row.children[0],
      roundel(card),
      h(
        "span",
        { class: "hs-name" },
        card.name,
        view.round > 0 && reserve > 0 && h("small", {}, " ", t("armies.reserve", { n: reserve })),
      ),
      markerChips(markers),
      h("small", {}, lone && "♥ ", `${left}/${all}`),
    );
    return row;
  }
}
