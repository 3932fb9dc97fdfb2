// The home page: the games, the tools, and this browser's tables.

import { api, openTable } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { checkSize, onDrop } from "../lib/files.js";
import { heldKeys } from "../lib/keys.js";
import { gameCard } from "./card.js";
import { masthead } from "./masthead.js";
import { myMove, tableList } from "./tables.js";
import { t } from "./words.js";

const MAX_SAVE_MB = 64;

export async function showHome() {
  /** @type {[GameInfo[], Record<string, import("./card.js").Scenes>, import("./tables.js").Listed[]]} */
  const [games, scenes, tables] = await Promise.all([
    api("games"),
    api("scenes"),
    api("my-games", heldKeys()),
  ]);
  const unfinished = tables
    .filter((table) => !table.result)
    .sort((one, other) => +myMove(other) - +myMove(one));
  const waiting = unfinished.filter(
    (table) => myMove(table) && table.players.some((player) => player.invited),
  );
  const finished = tables.filter((table) => table.result);
  const rows = (/** @type {typeof tables} */ listed) => tableList(listed, games, showHome);
  document.title = waiting.length ? t("title.waiting", { n: waiting.length }) : t("name");
  onDrop((files) => dropped(files).catch(showFailure));
  fill(
    document.body,
    masthead(unfinished.length > 0 && h("a", { href: "#mine" }, t("mine.count", { n: unfinished.length }))),
    h(
      "main",
      { class: "home front" },
      h("header", {}, h("h1", {}, t("motto")), h("p", {}, t("motto.more"))),
      waiting.length > 0 && h("section", { class: "first" }, h("h2", {}, t("waiting")), rows(waiting)),
      h(
        "div",
        { class: "games" },
        games.map((game) => gameCard(game, scenes[game.id] ?? {})),
        tools(),
      ),
      unfinished.length > 0 && h("section", { id: "mine" }, h("h2", {}, t("mine")), rows(unfinished)),
      finished.length > 0 &&
        h("details", {}, h("summary", {}, t("finished", { n: finished.length })), rows(finished)),
      h("p", { class: "small-print" }, t("unofficial"), " ", t("owners")),
    ),
  );
}

function tools() {
  const row = (/** @type {string} */ tool, /** @type {Child} */ control) =>
    h("li", {}, control, h("small", {}, t(`tools.${tool}.meaning`)));
  const pages = ["odds", "lab", "workshop"].map((tool) =>
    row(tool, h("a", { href: `/${tool}` }, t(`tools.${tool}`))),
  );
  return h(
    "nav",
    { class: "tools", "aria-label": t("tools") },
    h("h2", {}, t("tools")),
    h("ul", {}, pages, row("import", importButton())),
  );
}

/** A saved game is opened, and anything else goes to the workshop. @param {File[]} files */
async function dropped(files) {
  if (files.length === 1 && (await files[0].slice(0, 200).text()).includes('"wartable-save"'))
    return importGame(files[0]);
  await (await import("../workshop/importing.js")).importFiles(files);
}

/** @param {File} file */
async function importGame(file) {
  try {
    checkSize(file, MAX_SAVE_MB);
    await openTable("imports", file);
  } catch (error) {
    showFailure(error, t("import.failed", { name: file.name }));
  }
}

function importButton() {
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", async () => {
    if (input.files?.[0]) await importGame(input.files[0]);
    input.value = "";
  });
  return [input, button(t("tools.import"), () => input.click(), { class: "link" })];
}
