// The runs that this browser has started, and the requests that need the server's key.

import { send } from "../lib/api.js";
import { askedFor } from "../lib/dialog.js";

/**
 * @typedef {{id: string, title: string, labels: string[], state: string, games: number, played: number,
 *   seconds: number, has_report: boolean, failure: string}} Run
 */

const RUNS = "wartable.runs";
const CREATE_KEY = "wartable.create-key";
const REMEMBERED = 8;

/** @returns {string[]} */
const remembered = () => JSON.parse(localStorage.getItem(RUNS) ?? "[]");

/** @param {string} id */
export function remember(id) {
  localStorage.setItem(RUNS, JSON.stringify([id, ...remembered()].slice(0, REMEMBERED)));
}

/** Those that the server still has. @returns {Promise<Run[]>} */
export async function myRuns() {
  return (await send("lab/my-jobs", { body: remembered() })).json();
}

/** Resolves to null if the key is not given. @param {string} path @param {unknown} body @returns {Promise<any>} */
export async function withKey(path, body) {
  try {
    return await (await send(path, { body, key: localStorage.getItem(CREATE_KEY) })).json();
  } catch (error) {
    if (/** @type {Error} */ (error).cause !== 401) throw error;
    const key = await askedFor("This server needs its key", "The key for its lab, from whoever runs it");
    if (!key) return null;
    localStorage.setItem(CREATE_KEY, key);
    return withKey(path, body);
  }
}

/** @param {Run} run */
export function progressOf({ state, played, games, labels }) {
  const all = `${games.toLocaleString()} games${labels.length > 1 ? " of each setting" : ""}`;
  const lead = { running: "Played", stopped: "Stopped after", failed: "Failed after" }[state];
  return lead ? `${lead} ${played.toLocaleString()} of ${all}` : all;
}
