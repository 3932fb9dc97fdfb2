import { button, fill, h, signed } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

const NARROW = "(max-width: 55rem)";

/** The log and the chat as two tabs, and each player's luck under the log. */
export class Journal {
  /** @param {string} id @param {HTMLElement} log @param {HTMLElement} chat */
  constructor(id, log, chat) {
    this.id = id;
    /** Where this browser keeps how many lines the seat has read. */
    this.mark = "";
    this.lines = 0;
    this.pages = [log, chat];
    this.tabs = [t("log"), t("chat")].map((label, at) => button(label, () => this.open(at)));
    this.head = h("div", { class: "tabs" }, this.tabs);
    this.luck = h("p", {
      class: "luck",
      tip: t("luck.meaning"),
    });
    /** For a narrow screen, where the chat is out of sight below the board. */
    this.call = button("", () => {
      this.open(1);
      chat.scrollIntoView({ block: "end" });
    });
    this.parts = [this.head, log, chat, this.luck];
    this.open(0);
  }

  /** @param {number} page */
  open(page) {
    this.pages.forEach((element, at) => (element.hidden = at !== page));
    this.tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(at === page)));
    this.luck.hidden = page !== 0;
    this.count();
  }

  count() {
    if (!this.pages[1].hidden) localStorage.setItem(this.mark, String(this.lines));
    const unread = this.lines - Number(localStorage.getItem(this.mark));
    fill(this.tabs[1], t("chat"), unread > 0 && h("b", {}, unread));
    this.call.hidden = unread <= 0 || !matchMedia(NARROW).matches;
    fill(this.call, t("chat.unread", { n: unread }));
  }

  /** @param {TableState} state */
  update({ online, chat, afresh, luck, players, seat }) {
    this.head.hidden = !online;
    this.mark = `wartable.read.${this.id}.${seat}`;
    this.lines = (afresh ? 0 : this.lines) + chat.length;
    this.count();
    fill(
      this.luck,
      luck.some(Boolean) && [
        t("luck"),
        " ",
        luck.map((hits, owner) =>
          h(
            "span",
            { tip: t("luck.of", { name: players[owner].name, hits: signed(hits, 1) }) },
            seatName(owner, signed(hits, 1)),
            " ",
          ),
        ),
      ],
    );
  }
}
