/** Works out a board from the lines of a score sheet. */

import { toPlacedTiles } from "./scoring.js";

/**
 * Returns the board after some lines. A play that was challenged off shows only as the last line.
 * @param {Api["RulesView"]} rules
 * @param {Api["ScoreLineView"][]} lines
 */
export function sceneAfter(rules, lines) {
  const plays = lines.filter(
    (line, n) => line.kind === "play" && (!line.withdrawn || n === lines.length - 1),
  );
  const board = rules.squares.map((marks) => [...marks].map(() => ""));
  for (const [row, column, tile] of plays.flatMap((play) => play.placed)) board[row][column] = tile;
  return { board, latest: toPlacedTiles(plays.at(-1)?.placed ?? []) };
}
