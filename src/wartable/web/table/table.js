// The shell of a table. It joins the link, the bar, the log and the game's own module.

import { DicePad } from "../companion/dice-pad.js";
import { button, fill, h } from "../lib/dom.js";
import { Ending } from "../replay/ending.js";
import { Replay } from "../replay/replay.js";
import { Coach } from "../scenes/coach.js";
import { Alerts } from "./alerts.js";
import { Bar, tool } from "./bar.js";
import { Chat } from "./chat.js";
import { showChoices } from "./choice-list.js";
import { Chooser } from "./chooser.js";
import { tickClocks } from "./clock.js";
import { Hint } from "./hint.js";
import { HotSeat } from "./hotseat.js";
import { Journal } from "./journal.js";
import { Keyboard } from "./keyboard.js";
import { Log } from "./log.js";
import { Narrator } from "./narrator.js";
import { drawn } from "./parts.js";
import { playerList } from "./players.js";
import { Strips } from "./strips.js";
import { Top } from "./top.js";
import { t } from "./words.js";

/** @implements {Table} */
export class Shell {
  /** @param {import("./link.js").Link} link @param {any} about @param {TableState} state @param {GameModule} module */
  constructor(link, about, state, module) {
    this.link = link;
    /** @type {string} */
    this.id = about.id;
    /** @type {GameInfo} */
    this.game = about.game;
    /** @type {Record<string, any>} */
    this.options = about.options;
    this.content = about.content;
    this.catalogue = about.words;
    this.about = about;
    /** The table as it stands. */
    this.live = state;
    /** What the board shows: the same, or in a replay an earlier view. */
    this.state = state;
    this.busy = false;
    /** Whether the last click on a button sent a move. */
    this.clickMoved = false;
    /** @type {string | null} The name in a notice that was followed here, if the seat is another's. */
    this.strayNotice = null;
    /** @type {number | null} A seat of the host's that he has just left to a bot, and so no longer sits at. */
    this.lent = null;
    /** @type {Place[]} Clicks made while an action was on its way. */
    this.backlog = [];
    this.chooser = new Chooser();
    this.hotSeat = new HotSeat((seat) => this.request("sit", { seat }));
    this.top = new Top(this);
    this.narrator = new Narrator();
    this.keyboard = new Keyboard(this);
    this.log = new Log(this);
    this.chat = new Chat(this);
    this.journal = new Journal(this.id, this.log.element, this.chat.element);
    this.replay = new Replay(this);
    this.ending = new Ending(this);
    this.alerts = new Alerts(this.game.title);
    this.strips = new Strips(this);
    this.pass = button(t("curtain.title"), () => this.hotSeat.giveBack(this.live));
    this.screen = module.mount(this);
    this.undo = tool("undo", () => this.request("undo", { prompt: this.state.prompt.id }));
    this.list = tool("list", () => showChoices(this));
    this.list.ariaKeyShortcuts = "l";
    this.skip = tool("skip", () => this.request("skip"));
    this.hint = new Hint(this);
    this.coach = new Coach(this);
    this.dicePad = new DicePad(this);
    this.bar = new Bar(this, this.screen, [
      this.journal.call,
      this.pass,
      this.ending.button,
      this.skip,
      this.list,
      this.hint.button,
      this.undo,
    ]);
    this.players = h("div");
    this.offline = h("p", { class: "offline", role: "alert", hidden: true }, t("offline"));
    this.build();
    this.sendPace();
  }

  build() {
    const { game, screen } = this;
    document.body.className = "at-table";
    document.body.dataset.game = game.id;
    fill(
      document.body,
      this.keyboard.leaps,
      this.top.element,
      h(
        "main",
        {},
        h("div", { class: "stage" }, screen.board, this.strips.element, this.offline),
        this.coach.element,
        this.bar.element,
        this.replay.element,
        this.narrator.element,
      ),
      h(
        "aside",
        { "aria-label": t("standing") },
        h("div", { class: "panels", tabindex: 0 }, this.players, screen.panel),
        this.journal.parts,
      ),
    );
    document.addEventListener("visibilitychange", () => {
      this.sendPace();
      this.replay.greeted &&= !document.hidden;
      this.replay.follow(this.live);
      this.strips.draw();
    });
    addEventListener("click", (event) => this.swallowDoubleClick(event), { capture: true });
    tickClocks();
    addEventListener("click", (event) => this.followRule(event));
  }

  /** A link to the rules opens them beside the board, unless it is asked for in a new tab. @param {MouseEvent} event */
  async followRule(event) {
    const link = event.target instanceof Element && event.target.closest('a[href^="/rules/"]');
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const name = link.getAttribute("href")?.split(/[/#]/).at(-1);
    (await import("../rules/reference.js")).showRules(this, name === this.game.id ? null : name);
  }

  /** Whether moves can still be made here. */
  going() {
    return !this.live.view.result && !this.about.view_only;
  }

  /** Whether the seat in view still takes part. */
  playing() {
    const { prompt, view, seat } = this.live;
    return this.going() && prompt.id !== null && !view.resigned.includes(seat ?? -1);
  }

  guided() {
    return this.coach.leads();
  }

  /** Whether this client has a say in the bots' pace. */
  steers() {
    return !this.about.view_only && (this.live.host || this.live.seats.length > 0);
  }

  /** The server answers between two clicks, so the second would press what has taken the button's place. @param {MouseEvent} event */
  swallowDoubleClick(event) {
    const onButton = event.target instanceof Element && event.target.closest("button") !== null;
    if (onButton && event.detail === 2 && this.clickMoved) event.stopPropagation();
    this.clickMoved = false;
  }

  sendPace() {
    this.link.ask("pace", { pause: this.top.pace.pause() });
    this.link.ask("attend", { looking: !document.hidden });
  }

  /** @param {boolean} up */
  online(up) {
    this.offline.hidden = up;
    if (!up) return;
    this.replay.greeted = false;
    this.sendPace();
  }

  /** @param {TableState} state */
  update(state) {
    const moment = (/** @type {TableState} */ { seat, view }) =>
      `${seat} ${view.round} ${view.stage} ${view.guest?.stage}`;
    if (moment(state) !== moment(this.live)) {
      this.chooser.clear();
      this.backlog = [];
      this.bar.refuse(null);
    }
    this.live = state;
    this.hint.follow(state);
    this.coach.follow(state);
    if (state.afresh && this.replay.shown) this.replay.stop();
    if (!this.replay.shown) this.present(state.afresh ? [] : state.events);
    this.log.add(state.events, state.afresh);
    this.chat.update(state);
    this.journal.update(state);
    this.alerts.update(state);
    this.replay.follow(state);
    this.strips.draw();
    if (!this.about.view_only) this.hotSeat.follow(state);
    this.narrator.follow(state, this.coach.advice());
    this.drawTools(state);
    this.ending.follow(state);
  }

  /** @param {TableState} state */
  drawTools(state) {
    const { view } = state;
    this.undo.hidden = state.prompt.id === null || Boolean(view.result);
    this.undo.disabled = !state.can_undo;
    this.pass.hidden =
      !this.hotSeat.borrowedDuring || !view.to_act.some((seat) => state.seats.includes(seat));
    this.skip.hidden = !this.steers() || !state.bots_to_act.length;
    this.list.hidden = !state.choices.some((choice) => choice.places.length);
  }

  /** Draw the game as it stands, or the replay's frame. @param {GameEvent[]} fresh The events to animate. */
  present(fresh = []) {
    const frame = this.replay.shown;
    const past = frame && {
      view: frame.view,
      choices: [],
      prompt: { id: null, parts: [], rule: null },
      clock: null,
      events: [],
      afresh: false,
    };
    const choices = this.live.choices.filter((choice) => this.coach.allows(choice));
    const state = (this.state = { ...this.live, choices, ...past });
    document.body.classList.toggle("replaying", Boolean(frame));
    this.bar.element.hidden = Boolean(frame);
    this.replay.element.hidden = !frame;
    this.screen.update(state, fresh);
    fill(this.players, playerList(state, this.screen));
    this.top.draw();
    this.refresh();
  }

  refresh() {
    this.chooser.offer(
      this.state.choices.filter((choice) => !this.screen.hides?.(choice) || this.chooser.isNamed(choice)),
    );
    if (this.replay.shown) this.hint.given = null;
    const picking = this.hint.picking() ?? this.chooser.picking();
    this.screen.select?.(picking);
    this.bar.draw(picking, this.chooser.whole(), this.dicePad.offer() ?? this.hint.offer());
    this.keyboard.recover(picking);
  }

  /** Send a request, and show its refusal if there is one. @param {string} type */
  async request(type, fields = {}) {
    this.clickMoved ||= type === "act" || type === "undo";
    const { refusal } = await this.link.ask(type, fields);
    this.bar.refuse(refusal ?? null);
    return !refusal;
  }

  /** @param {Place} place */
  click(place) {
    if (this.busy) return void this.backlog.push(place);
    if (this.hint.given) this.cancel();
    if (!this.chooser.click(place)) return this.why([...this.chooser.stem(), place]);
    this.bar.refuse(null);
    const { picked, candidates } = this.chooser.picking();
    if (picked.length && candidates.length === 1 && this.screen.completes?.())
      this.chooser.choose(candidates[0]);
    const { chosen } = this.chooser.picking();
    const action = chosen && this.screen.instant?.(chosen);
    if (action) {
      this.chooser.clear();
      this.act(action);
    } else {
      this.narrator.narrow(this.chooser.picking());
      this.refresh();
      // Tab would not lead from the board to the bar, since a guide's controls lie between.
      if (chosen && this.keyboard.used && this.guided()) this.bar.focus();
    }
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.hint.given = null;
    this.chooser.choose(choice);
    this.refresh();
  }

  cancel() {
    this.hint.given = null;
    this.chooser.clear();
    this.bar.refuse(null);
    this.refresh();
  }

  /** @param {Place[]} places */
  why(places) {
    if (!this.coach.corrects() && this.state.prompt.id !== null) this.request("why", { places });
  }

  /** @param {Action} action */
  async act(action) {
    if (this.busy || !this.coach.permits(action)) return false;
    this.busy = true;
    this.hint.given = null;
    if (this.replay.unseen) this.replay.dismiss();
    document.body.ariaBusy = "true";
    if (!this.screen.repeats?.(action)) this.chooser.clear();
    const accepted = await this.request("act", { prompt: this.state.prompt.id, action });
    this.busy = false;
    document.body.ariaBusy = null;
    if (!accepted) this.refresh();
    for (const place of this.backlog.splice(0)) this.click(place);
    return accepted;
  }

  /** @param {Action} action */
  async preview(action) {
    return this.coach.narrow((await this.link.ask("preview", { action })).value ?? null);
  }

  /** @param {Action} action */
  async objection(action) {
    return (await this.link.ask("preview", { action })).refusal ?? null;
  }

  /** @param {string[]} orders */
  setOrders(orders) {
    return this.request("orders", { orders });
  }

  /** @param {string} key @returns {string} */
  word(key) {
    return this.catalogue[key] ?? key;
  }

  /** @param {Part[]} parts @returns {Node[]} */
  words(parts) {
    return drawn(parts, this.screen);
  }
}
