import { dropdown, fill, h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";

/** Table, team and private chat, with the table's own notes. */
export class Chat {
  /** @param {import("./table.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.lines = h("ol", { "aria-live": "polite" });
    this.scroller = h("div", { class: "lines", tabindex: 0 }, this.lines);
    this.audience = h("span");
    this.audiences = "";
    this.to = "all";
    /** @type {Map<string, number[] | null>} The seats behind each entry of the list. */
    this.readers = new Map();
    const text = h("input", {
      maxlength: 500,
      placeholder: "Say something",
      "aria-label": "Message",
      autocomplete: "off",
    });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const [line, to] = [text.value, this.readers.get(this.to)];
      if (!line.trim()) return;
      if (to === undefined) return this.refuse(["Choose who is to read this."]);
      text.value = ""; // at once, so that a second press sends nothing
      const { refusal } = await shell.link.ask("say", { text: line, to });
      this.refuse(refusal?.parts);
      if (refusal) text.value ||= line;
    };
    this.failure = h("small", { class: "failure", role: "alert", hidden: true });
    this.form = h("form", { onsubmit }, this.audience, text, h("button", {}, "Send"));
    this.element = h(
      "section",
      { class: "log chat", "aria-label": "Chat" },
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
        readers && h("small", {}, ` to ${readers.join(", ")}`),
        ": ",
      ];
      this.lines.append(
        h(
          "li",
          { class: from === null && "muted", title: new Date(1000 * time).toLocaleString() },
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
    const audiences = [["all", "Everyone", null]];
    if (teammates.length) audiences.push(["team", "My team", teammates]);
    for (const [other, { name, bot, invited }] of players.entries())
      if (other !== seat && (invited || !bot)) audiences.push([String(other), name, [other]]);
    this.readers = new Map(audiences.map(([value, , readers]) => [value, readers]));
    /** @type {[string, string][]} */
    const entries = audiences.map(([value, label]) => [value, label]);
    // What was meant for an ally must not go to everyone because the alliance has just ended.
    if (!this.readers.has(this.to)) entries.unshift([this.to, "To whom?"]);
    if (entries.join() === this.audiences) return;
    this.audiences = entries.join();
    fill(
      this.audience,
      dropdown("To", entries, this.to, (to) => (this.to = to)),
    );
  }
}
