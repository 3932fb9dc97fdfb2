// Asks the lab what a unit should cost, and shows the answer as it grows.

import { api, create } from "../../../lib/api.js";
import { showFailure } from "../../../lib/dialog.js";
import { button, capitalised, fill, h } from "../../../lib/dom.js";
import { asOption } from "../../library.js";
import { t } from "./words.js";

const POLL_MS = 1000;

export class FairCost {
  /** @param {Bench} bench @param {Roster.Game} game @param {import("./form.js").Form} form */
  constructor(bench, game, form) {
    this.bench = bench;
    this.game = game;
    this.form = form;
    /** @type {Map<string, {run: Roster.Run, name: string, cost: number}>} By what a unit is in play. */
    this.answers = new Map();
    /** @type {Roster.Run | null} */
    this.running = null;
    /** @type {Roster.Fields | undefined} */
    this.unit = undefined;
    this.place = 0;
    this.askButton = button(t("price.ask"), () => this.ask(), { class: "primary" });
    this.stopButton = button(t("price.stop"), () => this.stop());
    this.useButton = button("", () => this.use());
    this.progress = h("progress", { "aria-label": t("price.progress") });
    this.report = h("div", { class: "stacked", role: "status", tabindex: -1 });
    this.element = h(
      "section",
      { class: "fair-cost stacked" },
      h("h2", {}, t("price")),
      this.report,
      this.progress,
      h("div", { class: "row" }, this.askButton, this.useButton, this.stopButton),
    );
    addEventListener(
      "pagehide",
      () => this.running && navigator.sendBeacon(`/api/${stopPath(this.running)}`),
    );
  }

  /** The answer holds whatever the unit's cost, name and picture. */
  essence() {
    return JSON.stringify({ ...this.unit, [this.game.cost]: 0, name: "", picture: "", role: "" });
  }

  /** @param {Roster.Fields | undefined} unit @param {number} place */
  show(unit, place) {
    this.unit = unit;
    this.place = place;
    this.draw();
  }

  async ask() {
    const { game, unit } = this;
    const asked = { game: game.id, pack: asOption(this.bench.parcel()), unit: game.key(this.place) };
    const [essence, name, cost] = [this.essence(), unit?.name, unit?.[game.cost]];
    if (this.askButton.ariaDisabled) return;
    this.askButton.ariaDisabled = "true";
    try {
      if (this.running) await create(stopPath(this.running), {});
      /** @type {Roster.Run | null} */
      let run = (this.running = await create("lab/prices", asked));
      this.askButton.ariaDisabled = null;
      while (run) {
        this.answers.set(essence, { run, name, cost });
        if (this.running?.id === run.id) this.running = run.state === "running" ? run : null;
        this.draw();
        if (run.state !== "running") return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        run = await api(`lab/prices/${run.id}`);
      }
    } catch (error) {
      this.answers.delete(essence);
      this.running = null;
      this.askButton.ariaDisabled = null;
      this.draw();
      showFailure(error, t("price.failed"));
    }
  }

  async stop() {
    if (this.running) await create(stopPath(this.running), {}).catch(showFailure);
  }

  /** The fair cost, as one that the game allows. */
  suggested() {
    const fair = this.answers.get(this.essence())?.run.price?.fair;
    const { minimum, maximum } = this.game.costs;
    return fair && Math.max(minimum, Math.min(maximum, Math.round(fair.value)));
  }

  use() {
    if (this.unit) this.form.set(this.unit, this.game.cost, this.suggested());
  }

  draw() {
    const answer = this.answers.get(this.essence());
    const [run, cost, suggested] = [answer?.run, this.unit?.[this.game.cost], this.suggested()];
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.hidden = !this.unit;
    this.askButton.hidden = run?.state === "running" || run?.state === "done";
    this.stopButton.hidden = !this.running;
    this.useButton.hidden = !suggested || suggested === cost;
    this.useButton.textContent = t("price.use", { n: suggested });
    if (focused instanceof HTMLElement && focused.hidden) this.report.focus();
    this.progress.hidden = run?.state !== "running";
    if (!run) return fill(this.report, h("p", { class: "muted" }, t("price.about")));
    const { fair = null, games = 0, unused = [] } = run.price ?? {};
    Object.assign(this.progress, { max: run.games, value: games });
    const [verdict, ...details] = run.words;
    const isCurrent = answer?.cost === cost && answer?.name === this.unit?.name;
    const played = t(run.state === "stopped" ? "price.stopped" : "price.games", { n: games, all: run.games });
    fill(
      this.report,
      fair && gauge(fair, cost),
      verdict && (fair ? isCurrent : run.state !== "running") && h("p", {}, h("b", {}, verdict)),
      details.map((line, place) =>
        h("p", { class: place >= details.length - unused.length && "failure" }, line),
      ),
      run.failure && h("p", { class: "failure" }, capitalised(run.failure)),
      h("small", {}, played, fair && ` ${t("price.intervals")}`),
    );
  }
}

/** @param {Roster.Run} run */
const stopPath = (run) => `lab/prices/${run.id}/stop`;

/** The interval as a bar, with the unit's cost beside it. @param {{value: number, low: number, high: number}} fair @param {number} cost */
function gauge({ value, low, high }, cost) {
  const at = (/** @type {number} */ points) => `${(80 * points) / Math.max(high, cost) + 5}%`;
  return h(
    "div",
    {
      class: "gauge",
      "aria-hidden": "true",
      tip: t("gauge.tip", { low: Math.round(low), high: Math.round(high) }),
    },
    h("i", { style: { left: at(low), right: `calc(100% - ${at(high)})` } }),
    h("b", { style: { left: at(value) } }, t("gauge.fair", { n: Math.round(value) })),
    h("span", { style: { left: at(cost) } }, t("gauge.now", { n: cost })),
  );
}
