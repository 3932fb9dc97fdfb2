/** A battlefield's name, and its description in the page's language. A user's speaks for itself.
 * @param {Table} table @param {string} id @returns {{name: string, about: string} | null} */
export function battlefield({ content, game }, id) {
  const field = content.library.battlefields.find((/** @type {any} */ other) => other.id === id);
  const { abouts } = /** @type {any} */ (game.options.battlefield);
  return field
    ? { name: field.name, about: new Map(Object.entries(abouts)).get(field.about) ?? field.about }
    : null;
}
