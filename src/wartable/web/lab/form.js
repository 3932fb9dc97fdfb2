// The form on which a run is put together.

import { masthead } from "../home/masthead.js";
import { api, gameModule } from "../lib/api.js";
import { button, capitalised, dropdown, fill, h } from "../lib/dom.js";
import { myRuns, progressOf, remember, withKey } from "./runs.js";
import { Setting } from "./setting.js";

/** @typedef {{games: number, settings: number, drafted: string[]}} Limits */

/** @type {[string, string][]} */
const QUESTIONS = [
  ["", "Anything"],
  ["first", "The first player's wins"],
  ["bots", "The bots' wins"],
  ["seats", "The seats' wins"],
  ["sides", "The sides' wins"],
  ["rounds", "The length"],
];

export async function showForm() {
  const [games, limits, runs] = await Promise.all([api("games"), api("lab"), myRuns()]);
  const form = new Form(games, limits);
  await form.choose(games[0].id);
  fill(
    document.body,
    masthead(h("a", { href: "/odds" }, "Odds")),
    h(
      "main",
      { class: "home lab" },
      h("h1", {}, "The lab"),
      h("p", {}, "Is it fair? Bots play the same seeds under each setting, and take every seat in turn."),
      form.element,
      runs.length > 0 &&
        h("section", {}, h("h2", {}, "My runs"), h("ul", { class: "tables" }, runs.map(runRow))),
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
    h("a", { class: "button", href: `/lab/${run.id}` }, "Open"),
  );
}

/** @param {string} label @param {Element} control */
function field(label, control) {
  return h("label", { class: "stacked" }, label, control);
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
    this.question = dropdown("Look for a difference in", QUESTIONS, "", () => {});
    this.asking = field("Look for a difference in", this.question);
    this.lots = h("input", { type: "checkbox" });
    const why = "Buy the armies by lot, to learn what each unit is worth. It takes about 1,000 games.";
    this.drafting = h("label", { class: "check" }, this.lots, why);
    this.more = button("Add a setting", () => this.add());
    this.go = h("button", { class: "primary large" });
    this.failure = h("p", { class: "failure", role: "alert" });
    const game = dropdown(
      "Game",
      games.map(({ id, title }) => [id, title]),
      games[0].id,
      (id) => this.choose(id),
    );
    const fields = [field("Game", game), field("Games", this.count), field("Seed", this.seed), this.asking];
    this.element = h(
      "form",
      { onsubmit: (/** @type {Event} */ event) => this.start(event) },
      h("section", { class: "sheet" }, h("div", { class: "row fields" }, fields), this.drafting),
      this.cards,
      h("div", { class: "row" }, this.go, this.more),
      this.failure,
    );
  }

  /** @param {string} id */
  async choose(id) {
    const game = /** @type {GameInfo} */ (this.games.find((listed) => listed.id === id));
    const module = await gameModule(game);
    this.settings = [new Setting(game, module), new Setting(game, module)];
    this.drafting.hidden = !this.limits.drafted.includes(id);
    this.lots.checked = false;
    this.draw();
  }

  add() {
    const [first] = this.settings;
    this.settings.push(new Setting(first.game, first.module, first));
    this.draw();
  }

  draw() {
    const { settings } = this;
    const card = (/** @type {Setting} */ setting, /** @type {number} */ at) => {
      const name = `Setting ${String.fromCharCode(65 + at)}`;
      const remove = () => {
        settings.splice(at, 1);
        this.draw();
        this.more.focus();
      };
      const copy = () => {
        settings[at] = new Setting(setting.game, setting.module, settings[0]);
        this.draw();
      };
      const tools = [
        button("Copy A", copy, { class: "quiet" }),
        button("Remove", remove, { class: "quiet" }),
      ];
      const header = h("header", {}, h("h2", {}, name), at > 0 && tools);
      return h("section", { class: "sheet", "aria-label": name }, header, setting.element);
    };
    fill(this.cards, settings.map(card));
    fill(this.go, settings.length > 1 ? "Compare" : "Simulate");
    fill(this.failure);
    this.count.max = String(Math.floor(this.limits.games / settings.length));
    this.more.hidden = settings.length >= this.limits.settings;
    this.asking.hidden = settings.length < 2;
  }

  /** @param {Event} event */
  async start(event) {
    event.preventDefault();
    this.go.disabled = true;
    try {
      const run = await withKey("lab/jobs", {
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
  }
}
