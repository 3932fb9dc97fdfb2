// Calls a player back to a tab that is out of view: by its title, and by a notification if he has allowed it.

import { awaited } from "./strips.js";
import { secondsUntil } from "./clock.js";
import { text } from "./parts.js";
import { t } from "./words.js";

export class Alerts {
  /** @param {string} title */
  constructor(title) {
    this.title = title;
    this.said = "";
    this.warning = 0;
  }

  /** @param {TableState} state */
  update(state) {
    const { view, seats, bots_to_act: bots, prompt, clock, chat, events, afresh, seat: own } = state;
    const due = view.to_act.filter((seat) => seats.includes(seat) && !bots.includes(seat));
    let headline = due.length ? t("alert.move") : "";
    if (awaited(state).some((seat) => seats.includes(seat))) headline = t("alert.answer");
    if (seats.some((seat) => state.players[seat].away)) headline = t("alert.away");
    if (view.result) headline = t("alert.over");
    document.title = [headline, this.title].filter(Boolean).join(" · ");
    if (headline && headline !== this.said) this.notify(headline, text(prompt.parts));
    this.said = headline;
    const offer = events.findLast(({ key, values }) => key === "event.offered" && values.to.includes(own));
    if (offer && !afresh) this.notify(t("alert.offer"), text(offer.parts));
    const heard = afresh ? undefined : chat.findLast((line) => line.seat !== own);
    if (heard) this.notify(t("chat"), heard.text);

    clearTimeout(this.warning);
    const deadline = clock?.deadlines[due[0]];
    if (!clock || !deadline) return;
    const wait = 1000 * (secondsUntil(deadline) - clock.rules.move / 4);
    if (wait > 0 && wait < 2 ** 31) this.warning = setTimeout(() => this.notify(t("alert.time"), ""), wait);
  }

  /** @param {string} headline @param {string} body */
  notify(headline, body) {
    if (!document.hidden || window.Notification?.permission !== "granted") return;
    try {
      new Notification(`${headline} · ${this.title}`, { body, tag: location.pathname }).addEventListener(
        "click",
        () => focus(),
      );
    } catch {
      // Phones allow notifications only from a service worker; the tab's title still tells.
    }
  }
}
