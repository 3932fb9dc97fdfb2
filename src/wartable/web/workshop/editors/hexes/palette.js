// The tools, each with a picture of what it paints, and the settings of the one in hand.

import { column, wall } from "../../../boards/hex/pieces.js";
import { Projection } from "../../../boards/hex/projection.js";
import { crystal, portal, prize } from "../../../games/banners/art.js";
import { door, glyphDisc, ladder } from "../../../games/heroscape/art.js";
import { button, dropdown, fill, h, segments, svg } from "../../../lib/dom.js";
import { oneTabStop } from "../../keyboard.js";
import { HIGHEST, TERRAINS } from "./draft.js";
import { choices, numberField } from "./fields.js";
import { crystalName, glyphName, toolHint, toolName } from "./legend.js";
import { MIRRORS } from "./mirror.js";
import { castle, hive, planks, scenery, zone } from "./scene.js";
import { TOOLS } from "./tools.js";
import { t } from "./words.js";

const VIEW = new Projection(8, 0, true);
/** @type {[string, string[]][]} */
const GROUPS = [
  ["shape", ["raise", "lower", "level", "erase", "hand"]],
  ["terrain", Object.keys(TERRAINS)],
  ["heroscape", ["zone", "glyph", "bridge", "ruin", "ladder", "door", "castle", "hive"]],
  ["banners", ["portal", "crystal", "prize"]],
];
/** @type {[number, string][]} By radius, the hexes. */
const BRUSHES = [0, 1, 2, 4].map((radius) => [radius, String(3 * radius * (radius + 1) + 1)]);

/** @param {string} d */
const sign = (d) => svg("path", { class: "hx-sign", d });
/** @param {SVGElement} drawn @param {string} transform */
const placed = (drawn, transform) => svg("g", { transform }, drawn);

/** @type {Record<string, () => SVGElement>} */
const PICTURES = {
  raise: () => sign("M0 18v-36M-15-4 0-19 15-4"),
  lower: () => sign("M0-18v36M-15 4 0 19 15 4"),
  level: () => sign("M-18-8h36M-18 8h36"),
  erase: () => sign("M-14-14l28 28M14-14l-28 28"),
  hand: () => sign("M0-22v44M-22 0h44M-6-16l6-6 6 6M-6 16l6 6 6-6M-16-6l-6 6 6 6M16-6l6 6-6 6"),
  zone: () => zone(0, VIEW),
  glyph: () => glyphDisc("", 1),
  bridge: () => planks(VIEW),
  ruin: () => placed(wall(1, 3, new Projection(10, 0, false)), "translate(-17 -8)"),
  ladder: () => placed(ladder([0, -56]), "translate(0 28)"),
  door: () => placed(door(false, 1), "translate(0 16) scale(.8)"),
  castle: () => castle(VIEW),
  hive: () => hive(1, VIEW),
  portal: () => placed(portal(0, VIEW), "translate(0 8) scale(.8)"),
  crystal: () => placed(crystal("#4cc3ff"), "translate(0 12) scale(1.3)"),
  prize: () => prize(VIEW),
};

/** @param {string} tool */
function picture(tool) {
  const [terrain, under] = TERRAINS[tool] ?? [
    tool === "bridge" ? "road" : tool === "erase" ? "none" : "grass",
  ];
  return svg(
    "svg",
    { viewBox: "-41 -41 82 82", class: "hex-board hs-field", "aria-hidden": "true" },
    column({ q: 0, r: 0, level: 0, name: "" }, terrain, VIEW, 3),
    under ? scenery(tool, VIEW) : PICTURES[tool]?.(),
  );
}

export class Palette {
  /** @param {HexSettings} settings @param {HexSupplies} supplies @param {() => void} changed @param {() => void} mirrorAll */
  constructor(settings, supplies, changed, mirrorAll) {
    this.settings = settings;
    this.supplies = supplies;
    this.changed = changed;
    this.buttons = new Map(
      Object.keys(TOOLS).map((tool) => [
        tool,
        button([picture(tool), toolName(tool)], () => this.take(tool), { tip: toolHint(tool) }),
      ]),
    );
    this.element = h(
      "div",
      { class: "hx-palette" },
      GROUPS.map(([group, tools]) => [
        h("h2", {}, t(`group.${group}`)),
        h(
          "div",
          { class: "hx-tools", role: "group", "aria-label": t(`group.${group}`) },
          tools.map((tool) => this.buttons.get(tool)),
        ),
      ]),
    );
    this.settle = oneTabStop(this.element, "button");
    this.options = h("div", { class: "row" });
    this.hint = h("small");
    const copy = button("", mirrorAll, { hidden: true });
    const mirrors = choices(Object.keys(MIRRORS), (kind) => t(`mirror.${kind}`));
    const mirror = dropdown(t("mirror"), mirrors, settings.mirror, (kind) => {
      settings.mirror = /** @type {HexSettings["mirror"]} */ (kind);
      copy.hidden = kind === "none";
      if (!copy.hidden) fill(copy, t(`copy.${kind}`));
      changed();
    });
    this.bar = h(
      "div",
      { class: "hx-bar" },
      this.options,
      h("div", { class: "row" }, h("label", { tip: t("mirror.tip") }, t("mirror"), " ", mirror), copy),
      this.hint,
    );
    this.take(settings.tool);
  }

  /** @param {string} tool */
  take(tool) {
    const { settings } = this;
    const { way, settings: needs = [] } = TOOLS[tool];
    settings.tool = tool;
    if (needs.includes("side")) settings.seat %= 2;
    for (const [name, control] of this.buttons) control.ariaPressed = String(name === tool);
    const sizes = segments(t("brush"), BRUSHES, settings.radius, (radius) => (settings.radius = radius));
    fill(
      this.options,
      h("b", {}, toolName(tool)),
      way === "brush" && h("span", { tip: t("brush.tip") }, t("brush"), " ", sizes),
      needs.map((need) => this.control(need)),
    );
    fill(this.hint, toolHint(tool), tool in TERRAINS && ` ${t("painting")}`);
    this.settle("[aria-pressed=true]");
    this.changed();
  }

  /** @param {string} need */
  control(need) {
    const { settings, supplies } = this;
    if (need === "level")
      return numberField(t("level"), settings.level, 0, HIGHEST, (level) => (settings.level = level));
    if (need === "glyph") {
      const glyphs = choices(["?", ...Object.keys(supplies.glyphs)], (kind) => glyphName(kind, supplies));
      return dropdown(t("glyph.kind"), glyphs, settings.glyph, (kind) => (settings.glyph = kind));
    }
    if (need === "crystal") {
      const crystals = choices(Object.keys(supplies.crystals), (kind) => crystalName(kind, supplies));
      return dropdown(t("crystal.kind"), crystals, settings.crystal, (kind) => (settings.crystal = kind));
    }
    const seats = [0, 1, 2, 3].slice(0, need === "side" ? 2 : 4);
    const labels = seats.map((seat) => /** @type {[number, string]} */ ([seat, String(seat + 1)]));
    return h(
      "span",
      { class: "hx-seats" },
      t("player"),
      " ",
      segments(t("player"), labels, settings.seat, (seat) => (settings.seat = seat)),
    );
  }
}
