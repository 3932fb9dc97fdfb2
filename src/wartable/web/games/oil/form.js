// The one form for every deal. The view says what it may hold now, and the server reads it back.

import { refill } from "../../boards/territory/redraw.js";
import { button, capitalised, fill, h, segments } from "../../lib/dom.js";
import { playerName } from "./lookup.js";
import { sentences } from "./offers.js";
import { land, payments } from "./terms.js";
import { t } from "./words.js";

const USUAL_TURNS = 3;

export class OfferForm {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element = h("form", {
      class: "offer-form",
      "aria-label": t("form.offer"),
      hidden: true,
      novalidate: true,
      onsubmit: (/** @type {Event} */ event) => this.send(event),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && this.close(),
    });
    this.readBack = h("p", { class: "read-back", role: "status" });
    /** @type {Action} */
    this.draft = { type: "offer" };
    this.seat = table.state.seat;
    this.asked = 0;
    this.step = "";
    /** @type {Element | null} What had the focus before the form. */
    this.opener = null;
  }

  /** @returns {Record<string, Record<string, string[]>>} Each kind of offer that is open, and which goods can be paid when. */
  kinds() {
    const { view, prompt } = this.table.state;
    return prompt.id === null ? {} : (view.diplomacy?.kinds ?? {}); // a replay has no prompt
  }

  /** @returns {number[]} */
  others() {
    const { view, seat } = this.table.state;
    return [...view.players.keys()].filter((other) => other !== seat && view.players[other].in_play);
  }

  /** @param {any} [answered] An open offer to start from, which the new one then counters. */
  open(answered) {
    const { view, seat } = this.table.state;
    [this.seat, this.step, this.opener] = [seat, view.step, document.activeElement];
    if (answered) {
      const to = answered.parties.filter((/** @type {number} */ party) => party !== seat);
      this.draft = { ...structuredClone(answered.offer), to, counters: answered.sender };
    } else {
      const likely = view.step === "military" && view.turn !== seat ? view.turn : this.others()[0];
      this.start(Object.keys(this.kinds())[0], [likely]);
    }
    this.element.hidden = false;
    this.table.cancel();
    this.draw();
    this.element.querySelector("button")?.focus();
    scrollTo(0, 0); // on a phone, the button may be far below the map
  }

  /** @param {string} kind @param {number[]} to */
  start(kind, to) {
    const turns = kind === "trade" || kind === "end" ? 0 : USUAL_TURNS;
    const blank = { terms: [], concealed: false, cede: [], disband: [], heir: null, counters: null };
    this.draft = { type: "offer", kind, to, turns, ...blank };
  }

  close() {
    const focused = this.element.contains(document.activeElement);
    this.element.hidden = true;
    if (focused && this.opener instanceof HTMLElement) this.opener.focus({ preventScroll: true });
  }

  /** @param {Event} event */
  async send(event) {
    event.preventDefault();
    if (await this.table.act(this.draft)) this.close();
  }

  /** It is put away when its seat leaves the screen or its step is over, and else read back anew. */
  update() {
    if (this.element.hidden) return;
    const { seat, view } = this.table.state;
    const late = view.step !== this.step && !(this.draft.kind in this.kinds());
    if (seat !== this.seat || view.result || late) this.close();
    else this.read();
  }

  async read() {
    const turn = ++this.asked;
    const found = await this.table.preview(this.draft);
    const refusal = found ? null : await this.table.objection(this.draft);
    if (turn !== this.asked) return;
    const tone = refusal?.key === "refusal.trade-empty" ? "muted" : "failure";
    fill(
      this.readBack,
      found && sentences(this.table, found.clauses),
      refusal && h("span", { class: tone }, this.table.words(refusal.parts)),
    );
  }

  draw() {
    const { draft, table } = this;
    /** @type {[string, string][]} */
    const kinds = Object.keys(this.kinds()).map((kind) => [kind, capitalised(table.word(`deal.${kind}`))]);
    const setKind = (/** @type {string} */ kind) => {
      this.start(kind, draft.to.slice(0, 1));
      this.draw();
    };
    refill(
      this.element,
      h(
        "div",
        { class: "row" },
        h("h2", {}, draft.counters === null ? t("form.offer") : t("form.counter")),
        segments(t("form.kind"), kinds, draft.kind, setKind),
      ),
      h("p", { class: "muted" }, t(`kind.${draft.kind}`)),
      draft.kind !== "end" &&
        h("div", { class: "row scope" }, this.partners(), draft.turns > 0 && this.duration()),
      payments(this),
      draft.kind === "surrender" && land(this),
      draft.kind === "trade" && this.concealment(),
      h(
        "footer",
        {},
        this.readBack,
        h("button", { class: "primary", "data-action": "send-offer" }, t("form.send")),
        button(t("close"), () => this.close()),
      ),
    );
    this.read();
  }

  partners() {
    const { draft } = this;
    const pick = (/** @type {number} */ other) => {
      const rest = draft.to.filter((/** @type {number} */ seat) => seat !== other);
      if (draft.kind === "alliance") draft.to = rest.length < draft.to.length ? rest : [...rest, other];
      else if (draft.kind === "surrender") this.start(draft.kind, [other]);
      else {
        const swap = (/** @type {number} */ seat) => (seat === this.seat ? seat : other);
        for (const term of draft.terms)
          Object.assign(term, { giver: swap(term.giver), taker: swap(term.taker) });
        Object.assign(draft, { to: [other], counters: null });
      }
      this.draw();
    };
    const buttons = this.others().map((other) =>
      button(playerName(this.table, other), () => pick(other), {
        "aria-pressed": String(draft.to.includes(other)),
      }),
    );
    return h(
      "div",
      { class: "row" },
      t("form.with"),
      h("div", { class: "segments partners", role: "group", "aria-label": t("form.with") }, buttons),
    );
  }

  duration() {
    /** @type {[number, string][]} */
    const turns = (this.table.state.view.diplomacy?.durations ?? []).map((/** @type {number} */ n) => [
      n,
      String(n),
    ]);
    const set = (/** @type {number} */ count) => {
      this.draft.turns = count;
      this.read();
    };
    return h(
      "div",
      { class: "row" },
      t.parts("form.duration", { turns: segments(t("form.turns"), turns, this.draft.turns, set) }),
    );
  }

  concealment() {
    const toggle = () => {
      this.draft.concealed = box.checked;
      this.read();
    };
    const box = h("input", { type: "checkbox", checked: this.draft.concealed, onchange: toggle });
    return h("label", { class: "check" }, box, t("form.conceal"));
  }
}
