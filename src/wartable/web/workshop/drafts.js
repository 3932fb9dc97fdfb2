// A draft may come from anywhere, so an editor takes from it only what has the right form.

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);

/** @param {unknown} value @returns {any[]} */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/** @param {unknown} value @returns {Record<string, any>} */
export const recordOf = (value) => (isRecord(value) ? value : {});

/** @param {unknown} value @returns {any[]} */
export const recordsIn = (value) => listOf(value).filter(isRecord);

/** The stem with the first number that no other has. @param {string} stem @param {{name: string}[]} others */
export function freshName(stem, others, number = others.length + 1) {
  const taken = new Set(others.map(({ name }) => name.toLowerCase()));
  while (taken.has(`${stem} ${number}`.toLowerCase())) number++;
  return `${stem} ${number}`;
}
