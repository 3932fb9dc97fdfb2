// Several people at one screen: follow whoever is waited for, with a curtain before anything secret.

import { dialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

export class HotSeat {
  /** @param {(seat: number | null) => Promise<unknown>} sit */
  constructor(sit) {
    this.sit = sit;
    /** @type {{box: HTMLDialogElement, seat: number} | null} */
    this.curtain = null;
    /** Who was waited for when a person took the screen out of turn. It is his until that changes. */
    this.borrowedDuring = "";
    this.moving = false;
  }

  /** @param {TableState} state */
  follow(state) {
    const { view, players, seat } = state;
    const people = state.seats.filter((own) => !players[own].bot);
    const due = view.to_act.filter(
      (waited) => people.includes(waited) && !state.bots_to_act.includes(waited),
    );
    if (this.borrowedDuring !== moment(state)) this.borrowedDuring = "";
    if (this.moving || this.borrowedDuring) return;
    if (this.curtain && due.includes(this.curtain.seat)) return;
    this.curtain?.box.close();
    if (people.length === 1 && seat !== people[0]) this.hand(people[0], state);
    else if (due.length && (seat === null || !due.includes(seat))) this.hand(due[0], state);
  }

  /** Give the screen to a person who is not waited for. @param {number} seat @param {TableState} state */
  borrow(seat, state) {
    this.borrowedDuring = moment(state);
    this.hand(seat, state);
  }

  /** @param {number} seat @param {TableState} state */
  async hand(seat, state) {
    this.curtain?.box.close();
    if (!state.guarded.includes(seat)) return this.move(seat);
    const name = state.players[seat].name;
    const lift = button(
      t("curtain.lift", { name }),
      () => {
        box.close();
        this.move(seat);
      },
      { class: "primary large" },
    );
    const last = state.seat;
    const back =
      last !== null &&
      last !== seat &&
      button(
        t("curtain.again", { name: state.players[last].name }),
        () => {
          this.borrowedDuring = moment(state);
          box.close();
          this.move(last);
        },
        { class: "quiet" },
      );
    const box = dialog(
      t("curtain.title"),
      [h("p", {}, t.parts("curtain.for", { name: seatName(seat, name) })), lift, h("p", {}, back)],
      "curtain",
    );
    box.addEventListener("cancel", (event) => event.preventDefault());
    box.addEventListener("close", () => {
      if (this.curtain?.box === box) this.curtain = null;
    });
    this.curtain = { box, seat };
    // Behind the curtain the page holds a spectator's view.
    if (state.seat !== null) await this.move(null);
  }

  /** End a look out of turn. @param {TableState} state */
  giveBack(state) {
    this.borrowedDuring = "";
    this.follow(state);
  }

  /** @param {number | null} seat */
  async move(seat) {
    this.moving = true;
    await this.sit(seat);
    this.moving = false;
  }
}

/** @param {TableState} state */
function moment({ view }) {
  return `${view.round} ${view.stage} ${view.to_act}`;
}
