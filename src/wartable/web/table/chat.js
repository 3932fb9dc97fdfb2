import { dropdown, fill, h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { seatName } from "../lib/seats.js";
import { t } from "./words.js";

/** Table, team and private chat, with the table's own notes. */
export class Chat {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.lines = h("ol");
    this.scroller = h("div", { class: "lines", tabindex: 0, role: "log" }, this.lines);
    this.audience = h("span");
    this.audiences = "";
    this.to = "all";
    /** @type {Map<string, number[] | null>} The seats behind each entry of the list. */
    this.readers = new Map();
    const text = h("input", {
      maxlength: 500,
      placeholder: t("chat.placeholder"),
      "aria-label": t("chat.message"),
      autocomplete: "off",
    });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const [line, to] = [text.value, this.readers.get(this.to)];
      if (!line.trim()) return;
      if (to === undefined) return this.refuse([t("chat.no-reader")]);
      text.value = ""; // at once, so that a second press sends nothing
      const { refusal } = await shell.link.ask("say", { text: line, to });
      this.refuse(refusal?.parts);
      if (refusal) text.value ||= line;
    };
    this.failure = h("small", { class: "failure", role: "alert", hidden: true });
    this.form = h("form", { onsubmit }, this.audience, text, h("button", {}, t("chat.send")));
    this.element = h(
      "section",
      { class: "log chat", "aria-label": t("chat") },
      this.scroller,
      this.failure,
      this.form,
    );
    new ResizeObserver(() => this.follow()).observe(this.scroller);
  }

  /** @param {Part[] | undefined} reason */
  refuse(reason) {
    this.failure.hidden = !reason;
    fill(this.failure, reason && this.shell.words(reason));
  }

  follow() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  /** @param {TableState} state */
  update({ chat, afresh, players, seat, teammates }) {
    if (afresh) fill(this.lines);
    for (const { seat: from, text, time, audience } of chat) {
      const readers = audience?.filter((reader) => reader !== from).map((reader) => players[reader].name);
      const speaker = from !== null && [
        seatName(from, players[from].name),
        readers && h("small", {}, " ", t("chat.readers", { names: readers.join(", ") })),
        ": ",
      ];
      this.lines.append(
        h(
          "li",
          { class: from === null && "muted", tip: new Date(1000 * time).toLocaleString(language) },
          speaker,
          h("bdi", {}, text),
        ),
      );
    }
    if (chat.length) this.follow();
    this.form.hidden = seat === null;
    this.listAudiences(players, seat, teammates);
  }

  /** @param {Player[]} players @param {number | null} seat @param {number[]} teammates */
  listAudiences(players, seat, teammates) {
    /** @type {[string, string, number[] | null][]} */
    const audiences = [["all", t("chat.everyone"), null]];
    if (teammates.length) audiences.push(["team", t("chat.team"), teammates]);
    for (const [other, { name, bot, invited }] of players.entries())
      if (other !== seat && (invited || !bot)) audiences.push([String(other), name, [other]]);
    this.readers = new Map(audiences.map(([value, , readers]) => [value, readers]));
    /** @type {[string, string][]} */
    const entries = audiences.map(([value, label]) => [value, label]);
    // What was meant for an ally must not go to everyone because the alliance has just ended.
    if (!this.readers.has(this.to)) entries.unshift([this.to, t("chat.whom")]);
    if (entries.join() === this.audiences) return;
    this.audiences = entries.join();
    fill(
      this.audience,
      dropdown(t("chat.to"), entries, this.to, (to) => (this.to = to)),
    );
  }
}
