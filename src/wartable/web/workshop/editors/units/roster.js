// The editor of a roster: its list of units, the form for one, and that unit's card.

import { confirmed } from "../../../lib/dialog.js";
import { button, capitalised, fill, h, useStyle } from "../../../lib/dom.js";
import { keepingFocus, menu, oneTabStop } from "../../keyboard.js";
import { FairCost } from "./fair-cost.js";
import { Form, freeName } from "./form.js";
import { t } from "./words.js";

await useStyle(new URL("./units.css", import.meta.url));

const PICTURE_PIXELS = 400;
const SETTLE_MS = 400;
const SEARCH_FROM = 12;

/** @implements {Editor} */
export class RosterEditor {
  /** @param {Bench} bench @param {Roster.Game} game */
  constructor(bench, game) {
    this.bench = bench;
    this.game = game;
    this.place = this.timer = 0;
    /** @type {(string | null)[]} */
    this.faults = [];
    this.form = new Form(bench, () => this.drawForm());
    this.fairCost = new FairCost(bench, game, this.form);
    const find = t(`find.${game.noun}`);
    this.search = h("input", { type: "search", placeholder: find, "aria-label": find });
    this.search.oninput = () => this.drawList();
    this.list = h("div", { class: "roster-list" });
    this.settleList = oneTabStop(this.list, "button");
    this.fields = h("div", { class: "roster-form" });
    this.face = h("div", { class: "roster-card" });
    this.fault = h("p", { class: "failure", role: "status" });
    this.tools = h("div", { class: "row" });
    const builtIn = game.builtIn.toSorted((one, other) => one.name.localeCompare(other.name));
    this.element = h(
      "div",
      { class: "roster" },
      h(
        "nav",
        { "aria-label": t(`list.${game.noun}`) },
        button(t(`new.${game.noun}`), () => this.add(game.blank, game.blank.name)),
        menu(
          t(`copy.${game.noun}`),
          builtIn.map((unit, place) => [String(place), `${unit.name} (${unit[game.cost]})`]),
          (place) => this.add(builtIn[Number(place)], t("copied", { name: builtIn[Number(place)].name })),
        ),
        this.search,
        this.list,
      ),
      this.fields,
      h(
        "aside",
        {},
        h("div", { class: "stacked" }, this.face, this.fault, this.tools),
        this.fairCost.element,
      ),
    );
  }

  /** @returns {Roster.Fields | undefined} */
  get unit() {
    return this.game.units()[this.place];
  }

  /** @param {boolean} replaced */
  update(replaced) {
    this.place = Math.max(0, Math.min(this.place, this.game.units().length - 1));
    if (replaced) keepingFocus(this.list, () => this.drawList());
    else this.list.querySelector("[aria-current]")?.replaceChildren(...this.entry(this.place).childNodes);
    if (replaced) this.drawForm();
    this.drawCard();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.findFaults(), SETTLE_MS);
  }

  /** If the server cannot be asked, the foot of the page says so. */
  async findFaults() {
    const { timer } = this;
    const units = this.game.units().map((unit) => ({ ...unit, picture: undefined }));
    const faults = await this.bench.tool("faults", { units }).catch(() => []);
    if (timer !== this.timer) return;
    this.faults = faults;
    for (const entry of this.list.querySelectorAll("button"))
      entry.classList.toggle("faulty", Boolean(faults[Number(entry.value)]));
    fill(this.fault, capitalised(faults[this.place] ?? ""));
  }

  /** @param {number} place */
  open(place) {
    this.place = place;
    for (const entry of this.list.querySelectorAll("button"))
      if (Number(entry.value) === place) entry.setAttribute("aria-current", "true");
      else entry.removeAttribute("aria-current");
    this.drawForm();
    this.drawCard();
  }

  /** @param {Roster.Fields} model @param {string} name */
  add(model, name) {
    const taken = [...this.game.units(), ...this.game.builtIn].map((unit) => unit?.name);
    this.place = this.game.units().length;
    this.search.value = "";
    this.bench.change(() =>
      this.game.add({ ...structuredClone(model), name: freeName(name.slice(0, 60), taken) }),
    );
    this.update(true);
    this.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    this.fields.querySelector("input")?.focus();
    this.fields.querySelector("input")?.select();
  }

  async remove() {
    const question = t("remove.question", { name: String(this.unit?.name || t("unnamed")) });
    if (!(await confirmed(question, t("remove.detail"), t("remove")))) return;
    this.faults.splice(this.place, 1);
    this.bench.change(() => this.game.remove(this.place));
    this.update(true);
  }

  /** @param {Roster.Fields} unit */
  async pickPicture(unit) {
    const picked = await this.bench.picture(PICTURE_PIXELS);
    if (picked) this.form.set(unit, "picture", picked.picture);
  }

  /** @param {number} place */
  entry(place, unit = this.game.units()[place] ?? {}) {
    const cost = String(unit[this.game.cost] ?? "");
    return button(
      [
        h("i", { style: { "--tint": this.game.colour(unit) } }),
        h("span", {}, String(unit.name || t("unnamed"))),
        h("small", { tip: t("entry.tip", { name: unit.name, cost }) }, cost),
      ],
      () => this.open(place),
      { value: place, "aria-current": place === this.place && "true", class: this.faults[place] && "faulty" },
    );
  }

  drawList() {
    const units = this.game.units();
    this.search.hidden = units.length < SEARCH_FROM;
    const wanted = this.search.hidden ? "" : this.search.value.trim().toLowerCase();
    const isWanted = (/** @type {Roster.Fields} */ unit) => String(unit?.name).toLowerCase().includes(wanted);
    fill(
      this.list,
      units.map((unit, place) => isWanted(unit) && this.entry(place, unit ?? {})),
    );
    this.settleList("[aria-current]");
  }

  drawForm() {
    keepingFocus(this.element, () => this.fillForm());
  }

  fillForm() {
    const { unit, game } = this;
    const empty = h("p", { class: "muted" }, t(`empty.${game.noun}`));
    fill(this.fields, unit === undefined ? empty : drawn(() => game.form(unit, this.form)));
    fill(
      this.tools,
      unit && [
        button(unit.picture ? t("picture.other") : t("picture.add"), () => this.pickPicture(unit)),
        Boolean(unit.picture) && button(t("picture.none"), () => this.form.set(unit, "picture", undefined)),
        button(t("duplicate"), () => this.add(unit, String(unit.name))),
      ],
      unit !== undefined && button(t("remove"), () => this.remove(), { class: "danger" }),
    );
  }

  drawCard() {
    const { unit } = this;
    fill(this.face, unit ? drawn(() => this.game.card(unit)) : null);
    fill(this.fault, capitalised(this.faults[this.place] ?? ""));
    this.fairCost.show(unit, this.place);
  }
}

/** A stranger's draft can be anything, and the rest of it must stay editable. @param {() => Child} draw */
function drawn(draw) {
  try {
    return draw();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return h("p", { class: "muted" }, t("damaged"));
  }
}
