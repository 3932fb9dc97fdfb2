// The names of the built-in world, in the page's language.

/** @param {Table} table @param {string} key */
function entry(table, key) {
  const text = table.word(key);
  return text === key ? undefined : text;
}

/** A territory's name, from that in a card. A user's map keeps its own. @param {Table} table @param {string} name */
export function wordedName(table, name) {
  return table.content.look ? name : (entry(table, `place.${name}`) ?? name);
}

/** Rewords the table's content, for all that read it later. @param {Table} table */
export function wordTheEarth(table) {
  /** @type {World} */
  const { regions, territories } = table.content;
  for (const region of regions) region.name = entry(table, `region.${region.name}`) ?? region.name;
  for (const land of territories) {
    land.short = entry(table, `short.${land.name}`);
    land.name = wordedName(table, land.name);
  }
}
