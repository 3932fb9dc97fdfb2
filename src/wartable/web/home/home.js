import { api, gameModule, openTable, send, startTable } from "../lib/api.js";
import { confirmed, showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { onDrop } from "../lib/files.js";
import { heldKeys, keyTo } from "../lib/keys.js";
import { seatName } from "../lib/seats.js";
import { masthead } from "./masthead.js";

const MAX_SAVE_BYTES = 64 * 2 ** 20;

export async function showHome() {
  /** @type {[GameInfo[], any[]]} */
  const [games, tables] = await Promise.all([api("games"), api("my-games", heldKeys())]);
  const unfinished = tables
    .filter((table) => !table.result)
    .sort((one, other) => +myMove(other) - +myMove(one));
  const waiting = unfinished.filter(
    (table) => myMove(table) && table.players.some((/** @type {Player} */ player) => player.invited),
  );
  document.title = waiting.length ? `(${waiting.length}) wartable` : "wartable";
  onDrop((files) => dropped(files).catch(showFailure));
  const finished = tables.filter((table) => table.result);
  const rows = (/** @type {any[]} */ listed) =>
    h(
      "ul",
      { class: "tables" },
      listed.map((table) => tableRow(table, games)),
    );
  const link = (/** @type {string} */ href, /** @type {string} */ label) =>
    h("a", { class: "button quiet", href }, label);
  fill(
    document.body,
    masthead(
      h(
        "nav",
        { class: "row", style: { gap: "0.2rem", "justify-content": "end" } },
        link("/odds", "Odds"),
        link("/lab", "Lab"),
        link("/workshop", "Workshop"),
        importButton(),
      ),
    ),
    h(
      "main",
      { class: "home" },
      h("h1", {}, "War games, with the rules kept for you"),
      waiting.length > 0 && h("section", { class: "first" }, h("h2", {}, "Waiting for you"), rows(waiting)),
      h("div", { class: "games" }, games.map(gameCard)),
      unfinished.length > 0 && h("section", {}, h("h2", {}, "My games"), rows(unfinished)),
      finished.length > 0 &&
        h("details", {}, h("summary", {}, `Finished games (${finished.length})`), rows(finished)),
      h(
        "p",
        { class: "small-print" },
        "wartable is unofficial. The games belong to their authors and publishers.",
      ),
    ),
  );
}

/** A saved game is opened, and anything else goes to the workshop. @param {File[]} files */
async function dropped(files) {
  if (files.length === 1 && (await files[0].slice(0, 200).text()).includes('"wartable-save"'))
    return openTable("imports", files[0]);
  await (await import("../workshop/importing.js")).importFiles(files);
}

/** @param {any} table @returns {boolean} */
function myMove({ to_act: waited, seats, players }) {
  return waited.some((/** @type {number} */ seat) => seats.includes(seat) && !players[seat].bot);
}

/** @param {GameInfo} game */
function gameCard(game) {
  const emblem = h("div", { class: "emblem", "aria-hidden": "true" });
  gameModule(game).then((module) => fill(emblem, module.emblem?.()));
  const bot = game.bots.includes("normal") ? "normal" : game.bots[0];
  const start = (/** @type {number} */ people) => {
    const players = Array.from({ length: game.usual_players }, (_, seat) => ({
      name: "",
      bot: seat < people ? null : bot,
    }));
    startTable(game.id, players, game.quick_options).catch(showFailure);
  };
  const counts = game.players.length > 1 ? `${game.players[0]}–${game.players.at(-1)}` : game.players[0];
  return h(
    "article",
    { class: "game", "data-game": game.id },
    emblem,
    h("h2", {}, game.title, h("small", {}, `${counts} players`)),
    h("p", {}, game.summary),
    h(
      "footer",
      {},
      button("Quick play", () => start(1), { class: "primary" }),
      h("a", { class: "button", href: `/new/${game.id}` }, "Set up"),
      button("Watch bots", () => start(0)),
      h("a", { href: `/rules/${game.id}` }, "Rules"),
    ),
  );
}

/** @param {any} table @param {GameInfo[]} games */
function tableRow(table, games) {
  const title = games.find((game) => game.id === table.game)?.title ?? table.game;
  const names = (/** @type {number[]} */ seats) => seats.map((seat) => table.players[seat].name).join(", ");
  let standing = `${table.round ? `Round ${table.round}` : "Set-up"}, waiting for ${names(table.to_act)}`;
  if (table.result)
    standing = table.result.winners.length ? `Won by ${names(table.result.winners)}` : "No winner";
  const remove = async () => {
    if (
      !(await confirmed(
        "Delete this game?",
        "It cannot be brought back, unless you have exported it.",
        "Delete",
      ))
    )
      return;
    await send(`tables/${table.id}`, { method: "DELETE", key: keyTo(table.id) }).then(showHome, showFailure);
  };
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, title, myMove(table) && h("mark", {}, "Your move")),
      h("small", {}, standing),
    ),
    h(
      "div",
      { class: "sitters" },
      table.players.map((/** @type {Player} */ player, /** @type {number} */ seat) =>
        seatName(seat, player.name),
      ),
    ),
    h(
      "small",
      {},
      new Date(1000 * table.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    ),
    h("a", { class: "button", href: `/table/${table.id}` }, table.result ? "Open" : "Resume"),
    table.host && button("Delete", remove, { class: "quiet" }),
  );
}

function importButton() {
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_SAVE_BYTES) throw new Error("the file is larger than the limit of 64 MB");
      await openTable("imports", file);
    } catch (error) {
      showFailure(error, `${file.name} cannot be imported`);
    }
    input.value = "";
  });
  return [input, button("Import a game", () => input.click())];
}
