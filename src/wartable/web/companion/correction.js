// At a real table: the host puts the position right, and the others agree or refuse.

import { cancelButton, dialog, showFailure } from "../lib/dialog.js";
import { dropdown, fill, h } from "../lib/dom.js";
import { text } from "../table/parts.js";
import { t } from "./words.js";

/** @typedef {import("../table/table.js").Shell} Shell */
/** @typedef {{name: string, title: string, kind: string, value: number, least: number, most: number}} Figure */
/** @typedef {{id: number, label: string, place: Place | null, figures: Figure[]}} Thing */

const OFF_THE_BOARD = "-1";

/** @param {Shell} shell */
export async function showCorrection(shell) {
  const { value, refusal } = await shell.link.ask("correctable");
  if (refusal) return showFailure(text(refusal.parts), t("correct.title"));
  /** @type {{things: Thing[], places: Record<string, string>}} */
  const { things, places } = value;
  const label = (/** @type {Thing} */ { label, place, figures }) =>
    figures[0].kind === "place" ? `${label} (${place === null ? t("correct.off") : places[place]})` : label;
  things.sort((one, other) => label(one).localeCompare(label(other)));

  const [fields, failure] = [h("section"), h("p", { class: "failure", role: "alert" })];
  let thing = things.find(({ place }) => place === shell.chooser.picked[0]) ?? things[0];
  /** @type {Record<string, number>} */
  let values = {};

  /** @param {Figure} figure */
  function control({ name, title, kind, value, least, most }) {
    const set = (/** @type {string} */ given) => (values[name] = Number(given));
    if (kind === "seat")
      return dropdown(
        title,
        shell.live.players.map((player, seat) => [String(seat), player.name]),
        String(value),
        set,
      );
    if (kind === "place")
      return dropdown(
        title,
        [[OFF_THE_BOARD, t("correct.off")], ...Object.entries(places)],
        String(value),
        set,
      );
    const input = h("input", { type: "number", min: least, max: most, value, required: true });
    input.addEventListener("input", () => set(input.value));
    return input;
  }

  /** @param {string} id */
  function show(id) {
    thing = things.find((each) => String(each.id) === id) ?? thing;
    values = {};
    shell.screen.point?.(thing.place);
    fill(failure);
    fill(
      fields,
      thing.figures.map((figure) => h("label", { class: "figure" }, figure.title, control(figure))),
    );
  }

  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { refusal } = await shell.link.ask("correct", { thing: thing.id, values });
    if (refusal) fill(failure, shell.words(refusal.parts));
    else box.close();
  };
  const { players, seats } = shell.live;
  const alone = players.every((player, seat) => player.bot || seats.includes(seat));
  const choice = dropdown(
    t("correct.what"),
    things.map((each) => [String(each.id), label(each)]),
    String(thing.id),
    show,
  );
  show(String(thing.id));
  const box = dialog(
    t("correct.title"),
    h(
      "form",
      { class: "correction", onsubmit },
      h("p", { class: "muted" }, t(alone ? "correct.meaning.here" : "correct.meaning.links")),
      h("label", { class: "figure" }, t("correct.what"), choice),
      fields,
      failure,
      h(
        "footer",
        {},
        cancelButton(),
        h("button", { class: "primary" }, t(alone ? "correct.make" : "correct.propose")),
      ),
    ),
  );
  box.addEventListener("close", () => shell.screen.point?.(null));
}
