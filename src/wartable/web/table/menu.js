// The table's own commands: standing orders, the seat, notices, the clock, export and resigning.

import { send } from "../lib/api.js";
import { confirmed, dialog, showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { keyRing, keyTo, useKey } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { clockEditor } from "./clock.js";
import { share } from "./share.js";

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
  const lend = () => {
    shell.lent = state.host ? state.seat : null;
    shell.request("hand-over", {
      seat: state.seat,
      bot: game.bots.includes("normal") ? "normal" : game.bots[0],
    });
  };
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
      playing && command("Let a bot play for me", lend),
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
      otherLinks(shell),
    ),
    playing && orders(shell),
    going && state.host && game.bots.includes("hard") && hints(shell),
    going && state.online && state.seat !== null && notices(shell),
    going && state.host && state.online && clock(shell),
    section("Options", h("p", { class: "muted" }, optionsInForce(shell))),
    state.online && ownLink(shell),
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

/** For a browser that has opened several links to this table. @param {Shell} shell */
function otherLinks({ id, live }) {
  return keyRing(id)
    .filter(({ key, host, seats }) => key !== keyTo(id) && (host || seats.length))
    .map(({ key, host, seats }) =>
      button(`Open as ${host ? "the host" : live.players[seats[0]].name}`, () => {
        useKey(id, key);
        location.reload();
      }),
    );
}

/** @param {Shell} shell */
function ownLink(shell) {
  const key = keyTo(shell.id);
  const watching = !shell.live.host && !shell.live.seats.length;
  return (
    key &&
    h(
      "details",
      { class: "muted fairness" },
      h("summary", {}, `${watching ? "Watch" : "Play"} on another device`),
      !watching &&
        h(
          "p",
          {},
          `Keep this link to yourself: whoever has it can ${shell.live.host ? "act as the host" : "play as you"}.`,
        ),
      share(shell, key, "your other device"),
    )
  );
}

/** Setting it gives everyone the full time again, so it waits for the button. @param {Shell} shell */
function clock(shell) {
  let rules = shell.live.clock?.rules ?? null;
  const set = button(
    "Set the clock",
    async () => (set.hidden = await shell.request("set-clock", { rules })),
    {
      class: "primary",
      hidden: true,
    },
  );
  const editor = clockEditor(shell.game, rules, (draft) => {
    rules = draft;
    set.hidden = false;
  });
  return section("Clock", editor, h("div", {}, set));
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
  const browser = h("p");
  const ask = () => Notification.requestPermission().then(draw);
  const draw = () => {
    const permission = isSecureContext ? window.Notification?.permission : undefined;
    if (permission === "default") fill(browser, button("Notify me in this browser", ask));
    else if (permission === "granted")
      fill(browser, "This browser notifies you while the game's tab is open.");
    else fill(browser, "The tab's title tells you. This browser allows no notifications here.");
  };
  draw();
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
  address.oninput = () => (save.textContent = "Save");
  return section(
    "When it is your move",
    browser,
    shell.about.mail && h("div", { class: "row" }, address, save),
  );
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
      h("p", {}, "This game came from a file or began at one screen, so its host may know the seed."),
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
