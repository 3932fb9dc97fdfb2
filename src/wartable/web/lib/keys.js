// The keys of this browser's links. A link brings its key after the #, which no server or Referer ever sees.

const HELD = "wartable.keys";
const GIVEN = "wartable.links";
const OPENS = "wartable.opens";

/** @param {string} name @returns {Record<string, any>} */
const read = (name) => JSON.parse(localStorage.getItem(name) ?? "{}");

/** @param {string} name @param {string} entry @param {unknown} value */
function write(name, entry, value) {
  localStorage.setItem(name, JSON.stringify({ ...read(name), [entry]: value }));
}

/** Each table's keys, the latest first. @returns {Record<string, string[]>} */
export function heldKeys() {
  return read(HELD);
}

/** @param {string} table @param {string} key */
export function holdKey(table, key) {
  const { [table]: earlier = [], ...others } = heldKeys();
  localStorage.setItem(
    HELD,
    JSON.stringify({ [table]: [...new Set([key, ...earlier])].slice(0, 20), ...others }),
  );
  useKey(table, key);
}

/** A key that the server no longer takes. @param {string} table @param {string | null} key */
export function dropKey(table, key) {
  const others = heldKeys()[table]?.filter((other) => other !== key);
  write(HELD, table, others);
  sessionStorage.removeItem(`${HELD}.${table}`);
}

/** Remember what a key turned out to open. @param {string} table @param {{host: boolean, seats: number[]}} access */
export function noteAccess(table, { host, seats }) {
  const key = keyTo(table);
  if (key) write(OPENS, key, { host, seats });
}

/** A table's keys, the oldest first. @param {string} table @returns {{key: string, host?: boolean, seats: number[]}[]} */
export function keyRing(table) {
  const opens = read(OPENS);
  return (heldKeys()[table] ?? []).map((key) => ({ key, seats: [], ...opens[key] })).reverse();
}

/** Have this tab use that key. @param {string} table @param {string} key */
export function useKey(table, key) {
  sessionStorage.setItem(`${HELD}.${table}`, key);
}

/** At the table, the key that this tab uses; on other pages, the host's if it is here. @param {string} table */
export function keyTo(table) {
  const own = location.pathname === `/table/${table}` ? sessionStorage.getItem(`${HELD}.${table}`) : null;
  const ring = keyRing(table);
  return own ?? (ring.find(({ host }) => host) ?? ring.at(0))?.key ?? null;
}

/**
 * Settle this tab's key, and clear the address bar. An invitation brings a key, and a notice names a seat.
 * @param {string} table
 * @returns {number | null} The seat that a notice names.
 */
export function takeKeyFromAddress(table) {
  const given = new URLSearchParams(location.hash.slice(1));
  const seat = /^\d+$/.test(given.get("seat") ?? "") ? Number(given.get("seat")) : null;
  const ring = keyRing(table);
  const key =
    given.get("key") ||
    ring.find(({ seats }) => seats.includes(seat ?? -1))?.key ||
    sessionStorage.getItem(`${HELD}.${table}`) ||
    ring.find(({ seats }) => seats.length)?.key;
  if (key && ring.some((held) => held.key === key)) useKey(table, key);
  else if (key) holdKey(table, key);
  history.replaceState(null, "", location.pathname);
  return seat;
}

/** The keys that this browser has given out as host, by seat; "null" is the spectators'. @param {string} table @returns {Record<string, string>} */
export function givenKeys(table) {
  return read(GIVEN)[table] ?? {};
}

/** @param {string} table @param {Record<string, string>} keys */
export function keepGivenKeys(table, keys) {
  write(GIVEN, table, { ...givenKeys(table), ...keys });
}

/** The links to a table open its rematch too. @param {string} table @param {string} rematch */
export function inheritKeys(table, rematch) {
  const own = keyTo(table);
  if (!own) return;
  for (const { key } of keyRing(table)) holdKey(rematch, key);
  useKey(rematch, own);
  write(GIVEN, rematch, { ...givenKeys(table), ...givenKeys(rematch) });
}
