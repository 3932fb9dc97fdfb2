/** Shortens the world's long names on the board, where they would overlap. @param {import("../../boards/territory.js").TerritoryBoard} board */
export function shortenNames(board) {
  for (const name of board.names) {
    name.textContent = (name.textContent ?? "")
      .replace(/^([NSEW])\w+ern /, "$1. ")
      .replace("Northwest ", "N.W. ")
      .replace("Great ", "")
      .replace("United States", "U.S.");
  }
}
