import { askedFor } from "./dialog.js";
import { holdKey, inheritKeys, keepGivenKeys } from "./keys.js";
import { t } from "./words.js";

const CREATE_KEY = "wartable.create-key";

/**
 * Ask the server. A failure throws an error whose message is fit to show, with the status as its cause.
 * @param {string} path
 * @param {{body?: unknown, method?: string, key?: string | null}} request A file is sent as it is, anything else as JSON.
 */
export async function send(path, { body, method = body === undefined ? "GET" : "POST", key }) {
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  /** @type {Record<string, string>} */
  const headers = key ? { Authorization: `Bearer ${encodeURIComponent(key)}` } : {};
  const response = await fetch(`/api/${path}`, { method, body: sent, headers }).catch(() => {
    throw new Error(t("server.unreachable"));
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? t("server.failed", { status: response.status }), { cause: response.status });
}

/** @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export async function api(path, body) {
  return (await send(path, { body })).json();
}

/** A game without a module of its own is shown as plain data. @param {GameInfo} game @returns {Promise<GameModule>} */
export function gameModule(game) {
  return import(game.has_module ? `../games/${game.id}.js` : "../table/plain.js");
}

/**
 * Start something that an operator may keep to those with a key, and ask for that if need be.
 * @param {string} path @param {unknown} body @returns {Promise<any>} Null if the user gives no key.
 */
export async function create(path, body) {
  try {
    return await (await send(path, { body, key: localStorage.getItem(CREATE_KEY) })).json();
  } catch (error) {
    if (/** @type {Error} */ (error).cause !== 401) throw error;
    const key = await askedFor(t("key.title"), t("key.label"));
    if (!key) return null;
    localStorage.setItem(CREATE_KEY, key);
    return create(path, body);
  }
}

/**
 * Open a new table and go to it.
 * @param {string} path @param {unknown} body @param {string} [after] The table that it is a rematch of.
 */
export async function openTable(path, body, after) {
  const opened = await create(path, body);
  if (!opened) return;
  if (after) inheritKeys(after, opened.id);
  holdKey(opened.id, opened.host_key);
  keepGivenKeys(opened.id, opened.seat_keys);
  location.assign(`/table/${opened.id}${Object.keys(opened.seat_keys).length ? "#invite" : ""}`);
}

/** @param {string} game @param {Player[]} players @param {Record<string, any>} options */
export function startTable(game, players, options, more = {}) {
  return openTable("tables", { game, players, options, ...more });
}
