/** A battlefield's name and description. Ours are in the catalogue, and a user's speak for themselves.
 * @param {Table} table @param {string} id @returns {{name: string, about: string} | null} */
export function battlefield(table, id) {
  const field = table.content.library.battlefields.find((/** @type {any} */ other) => other.id === id);
  if (!field) return null;
  const word = (/** @type {string} */ key, /** @type {string} */ own) =>
    table.word(key) === key ? own : table.word(key);
  return {
    name: word(`option.battlefield.${id}`, field.name),
    about: word(`option.battlefield.${id}.meaning`, field.about),
  };
}
