import { api, gameModule, startTable } from "../lib/api.js";
import { button, capitalised, dropdown, either, fill, h, segments } from "../lib/dom.js";
import { seatMark, usualBot } from "../lib/seats.js";
import { byPostClock, clockEditor } from "../table/clock.js";
import { sitters } from "../table/invitations.js";
import { emblem } from "./card.js";
import { masthead } from "./masthead.js";
import { optionEditor } from "./options.js";
import { t } from "./words.js";

/** The page on which a table is set up, built from the game's own schema. @param {string} id */
export async function showSetup(id) {
  /** @type {GameInfo | undefined} */
  const game = (await api("games")).find((/** @type {GameInfo} */ listed) => listed.id === id);
  if (!game) throw new Error(t("setup.unknown"));
  document.title = t("setup.title", { game: game.title });
  new Setup(game, await gameModule(game)).show();
}

class Setup {
  /** @param {GameInfo} game @param {GameModule} module */
  constructor(game, module) {
    this.game = game;
    this.module = module;
    this.count = game.usual_players;
    /** @type {Player[]} */
    this.players = Array.from({ length: Math.max(...game.players) }, (_, seat) => ({
      name: "",
      bot: seat ? usualBot(game) : null,
    }));
    this.values = Object.fromEntries(
      Object.entries(game.options).map(([name, schema]) => [name, schema.default]),
    );
    this.seats = h("div", { class: "seats" });
    this.hints = h("input", { type: "checkbox", checked: true });
    this.companion = false;
    this.byPost = false;
    /** @type {ClockRules | null} */
    this.clock = null;
    this.online = h("div", { class: "stacked" });
    this.options = h("div", { class: "options" });
    this.failure = h("p", { class: "failure", role: "alert" });
  }

  show() {
    const { game } = this;
    const counts = segments(
      t("setup.count"),
      game.players.map((count) => [count, String(count)]),
      this.count,
      (count) => {
        this.count = count;
        this.drawSeats();
        this.drawOptions();
      },
    );
    const players = h(
      "section",
      { class: "sheet" },
      h("header", {}, h("h2", {}, t("setup.players")), game.players.length > 1 && counts),
      this.wayOfPlaying(),
      this.seats,
      this.online,
      game.bots.includes("hard") && h("label", { class: "check" }, this.hints, t("setup.hints")),
    );
    const start = button(t("setup.start"), () => this.start(), { class: "primary large" });
    fill(
      document.body,
      masthead(h("a", { href: `/rules/${game.id}`, target: "_blank" }, t("rules"))),
      h(
        "main",
        { class: "home" },
        h("header", { class: "billing" }, emblem(game), h("h1", {}, game.title), h("p", {}, game.summary)),
        h(
          "div",
          { class: "setup" },
          h("div", {}, players, h("div", { class: "go" }, this.failure, start)),
          h("section", { class: "sheet" }, h("h2", {}, t("setup.options")), this.options),
        ),
        h("p", { class: "small-print" }, game.credit, " ", t("unofficial")),
      ),
    );
    this.drawSeats();
    this.drawOptions();
    this.drawPace();
  }

  /** On screen, or as a companion to a group that owns the box. */
  wayOfPlaying() {
    let phones = false;
    const seatPeople = () => {
      this.players.forEach((player) => Object.assign(player, { bot: null, invited: phones }));
    };
    const devices = either(t("devices"), [t("devices.shared"), t("devices.own")], phones, (chosen) => {
      phones = chosen;
      seatPeople();
      this.drawSeats();
    });
    const more = h("div", { class: "stacked", hidden: true }, h("small", {}, t("way.real.meaning")), devices);
    let onScreen = this.players;
    const way = either(t("way"), [t("way.screen"), t("way.real")], this.companion, (companion) => {
      if (companion === this.companion) return;
      this.companion = companion;
      more.hidden = !companion;
      if (companion) {
        onScreen = structuredClone(this.players);
        seatPeople();
      } else this.players = onScreen.map((player, seat) => ({ ...player, name: this.players[seat].name }));
      this.drawSeats();
    });
    return h("div", { class: "stacked manner" }, way, more);
  }

  drawSeats() {
    fill(
      this.seats,
      this.players.slice(0, this.count).map((player, seat) => this.seatRow(player, seat)),
    );
    this.changed();
  }

  drawOptions() {
    fill(
      this.options,
      Object.entries(this.game.options).map(([name, schema]) => this.optionRow(name, schema)),
    );
    this.changed();
  }

  drawPace() {
    const note = h("small", { hidden: true }, t("pace.post.meaning"));
    const clock = h("div");
    const drawClock = () =>
      fill(
        clock,
        clockEditor(this.game, this.clock, (rules) => (this.clock = rules)),
      );
    const pace = either(t("pace"), [t("pace.live"), t("pace.post")], this.byPost, (byPost) => {
      this.byPost = byPost;
      this.clock = byPost ? byPostClock() : null;
      for (const [name, value] of Object.entries(this.game.post_options))
        this.values[name] = byPost ? value : this.game.options[name].default;
      note.hidden = !byPost;
      drawClock();
      this.drawOptions();
    });
    drawClock();
    fill(this.online, pace, note, clock);
  }

  /** @param {Player} player @param {number} seat */
  seatRow(player, seat) {
    const usual = this.game.seat_names[this.count][seat];
    const name = h("input", {
      value: player.name,
      placeholder: usual,
      maxlength: 24,
      "aria-label": t("setup.name", { seat: usual }),
    });
    name.addEventListener("input", () => (player.name = name.value));
    const who = dropdown(
      t("setup.who", { seat: usual }),
      sitters(this.game),
      player.bot ?? (player.invited ? "link" : ""),
      (sitter) => {
        player.invited = sitter === "link";
        player.bot = player.invited ? null : sitter || null;
        this.changed();
      },
    );
    return h("div", {}, seatMark(seat), name, who);
  }

  /** @param {string} name @param {OptionSchema} schema */
  optionRow(name, schema) {
    const meaning = h("small");
    const describe = () =>
      fill(meaning, schema.meaning, " ", h("span", {}, schema.labels?.[this.values[name]]?.meaning));
    const set = (/** @type {any} */ value) => {
      this.values[name] = value;
      describe();
      this.changed();
    };
    describe();
    const { values } = this;
    const context = { game: this.game, schema, players: this.count, value: values[name], values, set };
    const editor = (this.module.editors?.[name] ?? optionEditor)(context);
    return h("div", { class: "option", "data-option": name }, h("h3", {}, schema.title), meaning, editor);
  }

  /** @param {string} name */
  applies(name) {
    const conditions = Object.entries(this.game.options[name].only_with ?? {});
    return conditions.every(([other, values]) => values.includes(this.values[other]));
  }

  changed() {
    fill(this.failure);
    this.online.hidden =
      this.companion || !this.players.slice(0, this.count).some((player) => player.invited);
    for (const row of this.options.children) {
      row.toggleAttribute("hidden", !this.applies(row.getAttribute("data-option") ?? ""));
    }
  }

  async start() {
    const options = Object.fromEntries(Object.entries(this.values).filter(([name]) => this.applies(name)));
    try {
      await startTable(this.game.id, this.players.slice(0, this.count), options, {
        hints: this.hints.checked,
        ...(this.companion && { companion: true }),
        ...(!this.online.hidden && { clock: this.clock, by_post: this.byPost }),
      });
    } catch (error) {
      fill(this.failure, capitalised(/** @type {Error} */ (error).message));
    }
  }
}
