// The runs that this browser has started.

import { api } from "../lib/api.js";
import { t } from "./words.js";

/**
 * @typedef {{id: string, title: string, labels: string[], state: string, games: number, played: number,
 *   seconds: number, has_report: boolean, failure: string}} Run
 */

const RUNS = "wartable.runs";
const REMEMBERED = 8;

/** @returns {string[]} */
const remembered = () => JSON.parse(localStorage.getItem(RUNS) ?? "[]");

/** @param {string} id */
export function remember(id) {
  localStorage.setItem(RUNS, JSON.stringify([id, ...remembered()].slice(0, REMEMBERED)));
}

/** Those that the server still has. @returns {Promise<Run[]>} */
export function myRuns() {
  return api("lab/my-jobs", remembered());
}

/** @param {Run} run */
export function progressOf({ state, played, games, labels }) {
  const all = labels.length > 1 ? t("progress.each", { games }) : t("progress.all", { games });
  return t(`progress.${state}`, { played, all });
}
