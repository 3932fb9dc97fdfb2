// What is on a space: in full for the board's corner, and in a line for a screen reader.

import { hexLabel, hexNote } from "../../boards/hex/notes.js";
import { h } from "../../lib/dom.js";
import { seatMark } from "../../lib/seats.js";
import { cardFace, glyphInWords } from "./cards.js";
import { figureOn, seatOf } from "./scene.js";
import { t } from "./words.js";

/** @param {HsView} view @param {Table} table @param {number} space */
function survey(view, table, space) {
  const [, , level, name, ground] = view.field.spaces[space];
  const there = figureOn(view, space);
  const obstacle = view.field.obstacles.find(([at]) => at === space)?.[1];
  const door = view.doors.find((each) => each.space === space);
  const glyphs = [
    ...view.glyphs.filter(([at]) => at === space).map(([, glyph]) => glyph),
    ...view.treasures
      .filter((each) => each.space === space || each.bearer === there?.figure)
      .map((each) => each.glyph),
  ];
  const features = glyphs.map((glyph) => (glyph ? glyphInWords(table, glyph) : table.word("ground.glyph")));
  if (door) features.push(door.life ? t("hex.door", door) : t("hex.broken-door"));
  if (view.field.ladders.some((ends) => ends.includes(space))) features.push(table.word("ground.ladder"));
  return {
    hex: { name, level, terrain: t(`terrain.${obstacle ?? ground}`) },
    effect: table.word(`ground.${obstacle ? "obstacle" : ground}`),
    features,
    there,
  };
}

/** @param {HsView} view @param {Table} table @param {{figure: number, unit: HsUnit}} there */
function whoIs(view, table, { figure, unit }) {
  const { name, life } = unit.card;
  const player = table.state.players[seatOf(view, unit.side)].name;
  return t("hex.figure", { name, player, life, left: life - view.wounds[figure] });
}

/** @param {HsView} view @param {Table} table @param {number} space */
export function labelOf(view, table, space) {
  const { hex, features, there } = survey(view, table, space);
  return hexLabel(there && whoIs(view, table, there), hex, features);
}

/** @param {HsView} view @param {Table} table @param {number} space */
export function noteOn(view, table, space) {
  const { hex, effect, features, there } = survey(view, table, space);
  return [
    hexNote(hex, [effect, ...features]),
    there && [
      h("small", {}, seatMark(seatOf(view, there.unit.side)), whoIs(view, table, there)),
      cardFace(there.unit.card, table),
    ],
  ];
}
