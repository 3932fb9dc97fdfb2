// The table's own commands: standing orders, the seat, notices, the clock, export and resigning.

import { send } from "../lib/api.js";
import { confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { keyTo } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { clockEditor } from "./clock.js";

/** @typedef {import("./table.js").Shell} Shell */

/** @param {Shell} shell */
export function exportButton({ id, live, game }) {
  const save = async () => {
    const response = await send(`tables/${id}/export${live.seat === null ? "" : `?seat=${live.seat}`}`, {
      key: keyTo(id),
    });
    download(await response.blob(), `${game.id}-round-${live.view.round}.wartable.json`);
  };
  return button("Export to a file", () => save().catch(showFailure));
}

/** @param {string} title @param {Child[]} content */
const section = (title, ...content) => h("section", {}, h("h3", {}, title), content);

/** @param {Shell} shell */
export function openMenu(shell) {
  const { live: state, game } = shell;
  const going = !state.view.result && !shell.about.view_only;
  const playing = going && state.prompt.id !== null && !state.view.resigned.includes(state.seat ?? -1);
  /** A button that closes the menu first. */
  const command = (/** @type {Child} */ label, /** @type {() => unknown} */ run, attributes = {}) =>
    button(
      label,
      () => {
        box.close();
        run();
      },
      attributes,
    );
  const resign = async () =>
    (await confirmed("Resign?", "You leave the game for good, and the others play on.", "Resign")) &&
    shell.request("resign");
  const others = state.seats.filter((seat) => seat !== state.seat && !state.players[seat].bot);
  const box = dialog("Table", [
    h(
      "section",
      { class: "commands" },
      command("Replay the game", () => shell.replay.start(0)),
      playing &&
        command("Ask to take my move back", () =>
          shell.request("ask-take-back", { prompt: shell.live.prompt.id }),
        ),
      playing &&
        command("Let a bot play for me", () =>
          shell.request("hand-over", {
            seat: state.seat,
            bot: game.bots.includes("normal") ? "normal" : game.bots[0],
          }),
        ),
      going &&
        state.clock &&
        !state.clock.paused &&
        (state.host || playing) &&
        command("Pause the clock", () => shell.request("pause-clock", { paused: true })),
      others.map((seat) =>
        command(["Give the screen to ", seatName(seat, state.players[seat].name)], () =>
          shell.hotSeat.borrow(seat, shell.live),
        ),
      ),
    ),
    playing && orders(shell),
    going && state.host && game.bots.includes("hard") && hints(shell),
    going && state.online && state.seat !== null && notices(shell),
    going &&
      state.host &&
      state.online &&
      section(
        "Clock",
        clockEditor(game, state.clock?.rules ?? null, (rules) => shell.request("set-clock", { rules })),
      ),
    section("Options", h("p", { class: "muted" }, optionsInForce(shell))),
    shell.about.seed_hash && fairness(shell),
    h(
      "footer",
      {},
      playing && command("Resign", resign, { class: "danger" }),
      exportButton(shell),
      button("Close", () => box.close()),
    ),
  ]);
}

/** @param {Shell} shell */
function orders(shell) {
  const boxes = Object.entries(shell.live.orders).map(([name, given]) =>
    h("input", { type: "checkbox", name, checked: given }),
  );
  const onchange = () =>
    shell.request("orders", { orders: boxes.filter((box) => box.checked).map((box) => box.name) });
  const labels = boxes.map((box) => h("label", { class: "check" }, box, shell.word(`order.${box.name}`)));
  return boxes.length > 0 && h("section", { onchange }, h("h3", {}, "Standing orders"), labels);
}

/** @param {Shell} shell */
function hints(shell) {
  const box = h("input", { type: "checkbox", checked: shell.live.hints });
  box.onchange = () => shell.request("allow-hints", { allowed: box.checked });
  return section("Hints", h("label", { class: "check" }, box, "Players may ask what the hard bot would do"));
}

/** @param {Shell} shell */
function notices(shell) {
  const allow = button(
    "Notify me in this browser",
    async () => (allow.hidden = (await Notification.requestPermission()) !== "default"),
  );
  const address = h("input", {
    type: "email",
    value: shell.live.email,
    placeholder: "E-mail address",
    "aria-label": "E-mail address",
  });
  const save = button("Save", async () => {
    const { refusal } = await shell.link.ask("email", { address: address.value });
    save.textContent = refusal ? "Save" : "Saved";
    if (refusal) showFailure(refusal.parts.join(""));
  });
  const ways = [window.Notification?.permission === "default" && allow, shell.about.mail && [address, save]];
  return ways.some(Boolean) && section("When it is your move", h("div", { class: "row" }, ways));
}

/** @param {Shell} shell */
function fairness({ about, live }) {
  return h(
    "details",
    { class: "muted fairness" },
    h("summary", {}, "Are the dice fair?"),
    h(
      "p",
      {},
      "All dice follow from one secret seed. Note its hash now. When the game is over, export it and run: wartable verify FILE --hash HASH",
    ),
    h("p", {}, "Hash: ", h("code", {}, about.seed_hash)),
    live.seed && h("p", {}, "Seed: ", h("code", {}, live.seed)),
    about.imported &&
      h("p", {}, "This game was imported from a file, so whoever had that file may know the seed."),
  );
}

/** @param {Shell} shell */
function optionsInForce({ game, options }) {
  return Object.entries(game.options)
    .filter(([name]) => options[name] !== null && options[name] !== false)
    .filter(([, schema]) =>
      Object.entries(schema.only_with ?? {}).every(([other, values]) => values.includes(options[other])),
    )
    .map(([name, { title, labels }]) => {
      const value = options[name];
      return value === true ? title : `${title}: ${labels?.[value]?.title ?? value.name ?? value}`;
    })
    .join(" · ");
}
