// The editor of maps of hexes. Its parts are in hexes/.

import { fill, h, segments, useStyle } from "../../lib/dom.js";
import { keepingFocus } from "../keyboard.js";
import { Draft } from "./hexes/draft.js";
import { Easel } from "./hexes/easel.js";
import { choices } from "./hexes/fields.js";
import { Mirror } from "./hexes/mirror.js";
import { Palette } from "./hexes/palette.js";
import { mapPanel, termsPanel } from "./hexes/panels.js";
import { t } from "./hexes/words.js";

const SHEETS = [
  "../../games/heroscape/heroscape.css",
  "../../games/banners/banners.css",
  "./hexes/editor.css",
];

/** @param {Bench} bench @returns {Promise<Editor>} */
export async function mount(bench) {
  await Promise.all(SHEETS.map((sheet) => useStyle(new URL(sheet, import.meta.url))));
  /** @type {HexSupplies} */
  const supplies = await bench.tool("supplies", {});
  const crystal = Object.keys(supplies.crystals)[0];
  /** @type {HexSettings} */
  const settings = { tool: "raise", radius: 0, level: 1, seat: 0, glyph: "?", crystal, mirror: "none" };
  let draft = new Draft(bench.data);
  let tab = "paint";

  /** @type {HexEdit} */
  const edit = (change, stroke) =>
    bench.change((data) => {
      change(draft);
      draft.write(data);
    }, stroke);
  const replace = (/** @type {object} */ other) =>
    bench.change((data) => (draft = new Draft(other)).write(data));
  const mirrorAll = () => edit((it) => new Mirror(settings.mirror, it).impose(it));
  const easel = new Easel(draft, supplies, settings, edit);
  const palette = new Palette(settings, supplies, () => easel.drawGuides(), mirrorAll);
  const form = h("div", { class: "hx-form" });

  function drawForm() {
    palette.element.hidden = tab !== "paint";
    keepingFocus(form, () =>
      fill(
        form,
        tab === "map" && mapPanel(draft, supplies, edit, replace),
        tab === "terms" && termsPanel(draft, supplies, edit),
      ),
    );
  }
  // A field reports its change as it loses the focus, which may be to a button that is being pressed.
  let [pressed, stale] = [false, false];
  const settle = () =>
    setTimeout(() => {
      if (pressed || !stale) return;
      stale = false;
      drawForm();
    });
  form.onpointerdown = ({ target }) => void (pressed = !(target instanceof HTMLSelectElement));
  for (const release of ["pointerup", "pointercancel"])
    addEventListener(release, () => {
      pressed = false;
      settle();
    });

  const names = choices(["paint", "map", "terms"], (name) => t(`panel.${name}`));
  const tabs = segments(t("panels"), names, tab, (chosen) => {
    tab = chosen;
    drawForm();
  });
  return {
    element: h(
      "div",
      { class: "hx-editor" },
      palette.bar,
      easel.element,
      h("aside", {}, tabs, palette.element, form),
    ),
    update(replaced) {
      if (replaced) draft = new Draft(bench.data);
      easel.show(draft);
      stale = true;
      settle();
    },
  };
}
