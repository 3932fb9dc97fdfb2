import { api } from "../../lib/api.js";

/** @type {GameInfo[]} */
const games = await api("games").catch(() => []);
/** Heroscape's own battlefields, in the page's language. */
const labels = games.find(({ id }) => id === "heroscape")?.options.battlefield.labels ?? {};

/** A battlefield's name and description. A user's speaks for itself.
 * @param {Table} table @param {string} id @returns {{name: string, about: string} | null} */
export function battlefield(table, id) {
  const field = table.content.library.battlefields.find((/** @type {any} */ other) => other.id === id);
  if (!field) return null;
  const { name, about } = field;
  return { name, about: labels[id]?.title === name ? labels[id].meaning : about };
}
