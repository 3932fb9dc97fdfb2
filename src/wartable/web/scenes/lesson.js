// What the server says of a scene's step, and which actions make its move.

/** @typedef {Record<string, unknown>} Pattern An action fits if it has all these fields. */

/**
 * @typedef {object} Lesson
 * @property {Part[]} title
 * @property {boolean} strict Whether only the moves that it asks for are offered.
 * @property {Part[] | null} opening
 * @property {number} step How many steps are behind.
 * @property {number} steps
 * @property {Part[]} text
 * @property {string | null} rule
 * @property {Pattern[]} patterns The move that is due; none while a bot moves.
 * @property {Pattern[]} beside Shown with it, and not taken.
 * @property {Pattern[]} whole_step Each of the player's moves in this step.
 */

/** @param {Pattern[] | undefined} patterns @param {Action} action */
export function fitsAny(patterns = [], action) {
  const has = (/** @type {[string, unknown]} */ [field, value]) =>
    JSON.stringify(action[field] ?? null) === JSON.stringify(value);
  return patterns.some((pattern) => Object.entries(pattern).every(has));
}

/**
 * The choice with the amount that the lesson asks for, if it makes the move that is due.
 * @param {Lesson} lesson @param {Choice} choice @returns {Choice | null}
 */
export function asAsked({ patterns }, choice) {
  for (const pattern of patterns) {
    const { amount } = pattern;
    /** @type {Choice} */
    const asked =
      typeof amount === "number" && choice.amounts
        ? { ...choice, action: { ...choice.action, amount }, amounts: [amount, amount] }
        : choice;
    if (fitsAny([pattern], asked.action)) return asked;
  }
  return null;
}

/**
 * A preview may list what could be done next, as items with an `action`. Only those of the step stay.
 * @param {Lesson} lesson @param {any} preview
 */
export function narrowed(lesson, preview) {
  if (preview?.constructor !== Object) return preview;
  const stays = (/** @type {any} */ item) => !item?.action || fitsAny(lesson.whole_step, item.action);
  return Object.fromEntries(
    Object.entries(preview).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.filter(stays) : value,
    ]),
  );
}
