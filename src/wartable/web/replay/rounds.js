/** The events that begin the game's rounds. A nested battle's have `sides`. @param {GameEvent[]} events */
export function roundStarts(events) {
  return events.filter(({ key, values }) => key === "event.round" && !values.sides);
}
