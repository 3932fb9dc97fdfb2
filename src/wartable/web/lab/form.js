// The form on which a run is put together.

import { masthead } from "../home/masthead.js";
import { api, create, gameModule } from "../lib/api.js";
import { button, capitalised, dropdown, fill, h } from "../lib/dom.js";
import { myRuns, progressOf, remember } from "./runs.js";
import { Setting } from "./setting.js";
import { t } from "./words.js";

/** @typedef {{games: number, settings: number, drafted: string[]}} Limits */

const MEASURES = ["first", "bots", "seats", "sides", "rounds"];

/** @param {number} at */
const letter = (at) => String.fromCharCode(65 + at);

export async function showForm() {
  const [games, limits, runs] = await Promise.all([api("games"), api("lab"), myRuns()]);
  const form = new Form(games, limits);
  await form.choose(games[0].id);
  fill(
    document.body,
    masthead(h("a", { href: "/odds" }, t("page.odds"))),
    h(
      "main",
      { class: "home lab" },
      h("h1", {}, t("page.title")),
      h("p", {}, t("page.about")),
      form.element,
      runs.length > 0 &&
        h("section", {}, h("h2", {}, t("runs.title")), h("ul", { class: "tables" }, runs.map(runRow))),
    ),
  );
}

/** @param {import("./runs.js").Run} run */
function runRow(run) {
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, run.title), h("small", {}, progressOf(run))),
    h("div", { class: "sitters" }, run.labels.length > 1 && run.labels.join(" · ")),
    h("a", { class: "button", href: `/lab/${run.id}` }, t("runs.open")),
  );
}

/** @param {string} label @param {Element} control @param {string} [tip] */
function field(label, control, tip) {
  return h("label", { class: "stacked", tip }, label, control);
}

class Form {
  /** @param {GameInfo[]} games @param {Limits} limits */
  constructor(games, limits) {
    this.games = games;
    this.limits = limits;
    /** @type {Setting[]} */
    this.settings = [];
    this.cards = h("div", { class: "settings" });
    this.count = h("input", { type: "number", value: 200, min: 1, required: true });
    this.seed = h("input", { type: "number", value: 0, min: 0, max: 10 ** 9, required: true });
    /** @type {[string, string][]} */
    const questions = MEASURES.map((measure) => [measure, t(`question.${measure}`)]);
    this.question = dropdown(t("form.question"), [["", t("question.any")], ...questions], "", () => {});
    this.asking = field(t("form.question"), this.question, t("form.question.tip"));
    this.lots = h("input", { type: "checkbox" });
    this.drafting = h("label", { class: "check" }, this.lots, t("form.by-lot"));
    this.more = button("", () => this.add());
    this.go = h("button", { class: "primary large" });
    this.failure = h("p", { class: "failure", role: "alert" });
    const game = dropdown(
      t("form.game"),
      games.map(({ id, title }) => [id, title]),
      games[0].id,
      (id) => this.choose(id),
    );
    const fields = [
      field(t("form.game"), game),
      field(t("form.games"), this.count, t("form.games.tip")),
      field(t("form.seed"), this.seed, t("form.seed.tip")),
      this.asking,
    ];
    this.element = h(
      "form",
      { onsubmit: (/** @type {Event} */ event) => this.start(event) },
      h("section", { class: "sheet" }, h("div", { class: "row fields" }, fields), this.drafting),
      this.cards,
      this.failure,
      h("div", { class: "row" }, this.go, this.more),
    );
  }

  /** @param {string} id */
  async choose(id) {
    const game = /** @type {GameInfo} */ (this.games.find((listed) => listed.id === id));
    const module = await gameModule(game);
    this.settings = [new Setting(game, module)];
    this.drafting.hidden = !this.limits.drafted.includes(id);
    this.lots.checked = false;
    this.draw();
  }

  add() {
    const [first] = this.settings;
    const added = new Setting(first.game, first.module, first);
    this.settings.push(added);
    this.draw();
    added.redraw(".adder select");
  }

  /** @param {Setting} setting @param {number} at */
  card(setting, at) {
    const { settings } = this;
    const name = t("setting.name", { letter: letter(at) });
    const remove = () => {
      settings.splice(at, 1);
      this.draw();
      this.more.focus();
    };
    const copy = () => {
      settings[at] = new Setting(setting.game, setting.module, settings[0]);
      this.draw();
      this.cards.children[at].querySelector("button")?.focus();
    };
    const tools = [
      button(t("setting.copy"), copy, { class: "quiet" }),
      button(t("setting.remove"), remove, { class: "quiet" }),
    ];
    const header = h("header", {}, h("h2", {}, name), at > 0 && h("div", {}, tools));
    return h("section", { class: "sheet", "aria-label": name }, header, setting.element);
  }

  draw() {
    const { settings } = this;
    fill(this.cards, settings.map(this.card, this));
    fill(this.go, settings.length > 1 ? t("form.compare") : t("form.simulate"));
    fill(this.more, settings.length > 1 ? t("form.add") : t("form.add.second"));
    fill(this.failure);
    this.count.max = String(Math.floor(this.limits.games / settings.length));
    this.more.hidden = settings.length >= this.limits.settings;
    this.asking.hidden = settings.length < 2;
  }

  /** Two settings that are alike would only waste a run. */
  checkDistinct() {
    const signatures = this.settings.map((setting) => setting.signature());
    signatures.forEach((signature, at) => {
      const first = signatures.indexOf(signature);
      if (first < at) throw new Error(t("form.alike", { one: letter(first), other: letter(at) }));
    });
  }

  /** @param {Event} event */
  async start(event) {
    event.preventDefault();
    this.go.disabled = true;
    try {
      this.checkDistinct();
      const run = await create("lab/jobs", {
        game: this.settings[0].game.id,
        settings: this.settings.map(({ bots, options }) => ({ bots, options })),
        games: this.count.valueAsNumber,
        seed: this.seed.valueAsNumber,
        random_armies: this.lots.checked,
        measures: this.question.value ? [this.question.value] : [],
      });
      if (run) {
        remember(run.id);
        location.assign(`/lab/${run.id}`);
      }
    } catch (error) {
      fill(this.failure, capitalised(/** @type {Error} */ (error).message));
    }
    this.go.disabled = false;
    this.go.focus();
  }
}
