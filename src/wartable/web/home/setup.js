import { api, gameModule, startTable } from "../lib/api.js";
import { button, capitalised, dropdown, fill, h, segments } from "../lib/dom.js";
import { seatMark } from "../lib/seats.js";
import { byPostClock, clockEditor } from "../table/clock.js";
import { sitters } from "../table/invitations.js";
import { masthead } from "./masthead.js";
import { optionEditor } from "./options.js";

/** The page on which a table is set up, built from the game's own schema. @param {string} id */
export async function showSetup(id) {
  /** @type {GameInfo | undefined} */
  const game = (await api("games")).find((/** @type {GameInfo} */ listed) => listed.id === id);
  if (!game) throw new Error("there is no such game");
  document.title = `${game.title} · wartable`;
  new Setup(game, await gameModule(game)).show();
}

class Setup {
  /** @param {GameInfo} game @param {GameModule} module */
  constructor(game, module) {
    this.game = game;
    this.module = module;
    this.count = game.usual_players;
    const bot = game.bots.includes("normal") ? "normal" : game.bots[0];
    /** @type {Player[]} */
    this.players = Array.from({ length: Math.max(...game.players) }, (_, seat) => ({
      name: "",
      bot: seat ? bot : null,
    }));
    this.values = Object.fromEntries(
      Object.entries(game.options).map(([name, schema]) => [name, schema.default]),
    );
    this.seats = h("div", { class: "seats" });
    this.hints = h("input", { type: "checkbox", checked: true });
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
      "Number of players",
      game.players.map((count) => [count, String(count)]),
      this.count,
      (count) => {
        this.count = count;
        this.draw();
      },
    );
    const start = button("Start the game", () => this.start(), { class: "primary large" });
    fill(
      document.body,
      masthead(h("a", { href: `/rules/${game.id}`, target: "_blank" }, "Rules")),
      h(
        "main",
        { class: "home" },
        h("h1", {}, game.title),
        h(
          "div",
          { class: "setup" },
          h(
            "section",
            { class: "sheet" },
            h("h2", {}, "Players"),
            counts,
            this.seats,
            this.online,
            game.bots.includes("hard") &&
              h("label", { class: "check" }, this.hints, "Players may ask for hints"),
            start,
            this.failure,
          ),
          h("section", { class: "sheet" }, h("h2", {}, "Options"), this.options),
        ),
        h("p", { class: "small-print" }, game.credit, " wartable is unofficial."),
      ),
    );
    this.draw();
  }

  draw() {
    fill(
      this.seats,
      this.players.slice(0, this.count).map((player, seat) => this.seatRow(player, seat)),
    );
    fill(
      this.options,
      Object.entries(this.game.options).map(([name, schema]) => this.optionRow(name, schema)),
    );
    const pace = segments(
      "Pace",
      [
        [false, "Live"],
        [true, "By post"],
      ],
      this.byPost,
      (byPost) => {
        this.byPost = byPost;
        this.clock = byPost ? byPostClock() : null;
        for (const [name, value] of Object.entries(this.game.post_options))
          this.values[name] = byPost ? value : this.game.options[name].default;
        this.draw();
      },
    );
    const note =
      this.byPost &&
      h(
        "small",
        {},
        "For a move or two a day: the set-up is dealt, and standing orders answer routine questions.",
      );
    fill(
      this.online,
      pace,
      note,
      clockEditor(this.game, this.clock, (clock) => (this.clock = clock)),
    );
    this.changed();
  }

  /** @param {Player} player @param {number} seat */
  seatRow(player, seat) {
    const usual = this.game.seat_names[this.count][seat];
    const name = h("input", {
      value: player.name,
      placeholder: usual,
      maxlength: 24,
      "aria-label": `Name of ${usual}`,
    });
    name.addEventListener("input", () => (player.name = name.value));
    const who = dropdown(
      `Who plays ${usual}`,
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
    const explain = () =>
      fill(meaning, schema.meaning, " ", h("em", {}, schema.labels?.[this.values[name]]?.meaning));
    const set = (/** @type {any} */ value) => {
      this.values[name] = value;
      explain();
      this.changed();
    };
    explain();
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
    this.online.hidden = !this.players.slice(0, this.count).some((player) => player.invited);
    for (const row of this.options.children) {
      row.toggleAttribute("hidden", !this.applies(row.getAttribute("data-option") ?? ""));
    }
  }

  async start() {
    const options = Object.fromEntries(Object.entries(this.values).filter(([name]) => this.applies(name)));
    try {
      await startTable(this.game.id, this.players.slice(0, this.count), options, {
        hints: this.hints.checked,
        ...(!this.online.hidden && { clock: this.clock, by_post: this.byPost }),
      });
    } catch (error) {
      fill(this.failure, capitalised(/** @type {Error} */ (error).message));
    }
  }
}
