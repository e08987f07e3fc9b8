/** Previews the score of the tiles that a player has put down. The server decides the real one. */

import { joinTiles } from "./tiles.js";

/** @typedef {{ row: number, column: number }} Square */
/** @typedef {Square & { tile: string }} Placed */
/** @typedef {{ move: string, score: number, words: string[], fault?: undefined }} Play */

/** @type {Record<string, [number, number]>} Each premium mark's letter and word multipliers. */
export const PREMIUMS = {
  "'": [2, 1],
  '"': [3, 1],
  "^": [4, 1],
  "-": [1, 2],
  "=": [1, 3],
  "~": [1, 4],
};
export const RACK_SIZE = 7;

/** @param {number} column */
export const columnName = (column) => String.fromCharCode(65 + column);

/** @param {Square} square */
export const squareName = ({ row, column }) => `${columnName(column)}${row + 1}`;

/** @type {(square: Square, down: boolean, distance?: number) => Square} */
export const step = ({ row, column }, down, distance = 1) =>
  down ? { row: row + distance, column } : { row, column: column + distance };

/** @type {(a?: Square | null, b?: Square | null) => boolean} */
export const isSameSquare = (a, b) => !!a && a.row === b?.row && a.column === b.column;

/** @param {[number, number, string][]} placed The API's rows, columns and tiles. */
export const toPlacedTiles = (placed) =>
  placed.map(([row, column, tile]) => ({ row, column, tile }));

/**
 * Returns the move, score and words that the placed tiles make, or why they are not a legal play.
 * @param {import("./tiles.js").Tiles} tiles
 * @param {string[][]} board
 * @param {Placed[]} placed
 * @returns {Play | { fault: string }}
 */
export function previewPlay(tiles, board, placed) {
  const { squares, start, bingo_bonus: bonus } = tiles.rules;
  /** @param {Square} square */
  const isNew = (square) => placed.find((laid) => isSameSquare(laid, square));
  /** @param {Square} square */
  const tileAt = (square) => isNew(square)?.tile ?? board[square.row]?.[square.column] ?? "";
  /** @type {(from: Square, down: boolean) => Square[]} */
  const wordThrough = (from, down) => {
    while (tileAt(step(from, down, -1))) from = step(from, down, -1);
    const found = [];
    for (; tileAt(from); from = step(from, down)) found.push(from);
    return found;
  };

  const [first] = placed;
  if (!first) return { fault: "put some tiles on the board first" };
  const down =
    placed.length > 1 ? placed[1].row !== first.row : wordThrough(first, false).length < 2;
  const main = wordThrough(first, down);
  if (placed.some(({ row, column }) => (down ? column !== first.column : row !== first.row)))
    return { fault: "the tiles must be in one row or one column" };
  if (main.filter(isNew).length < placed.length) return { fault: "the play has a gap" };
  const crossing = placed.map((square) => wordThrough(square, !down));
  const words = [main, ...crossing.filter((word) => word.length > 1)];
  const centre = { row: start[0], column: start[1] };
  const isFirstPlay = !board.flat().some(Boolean);
  if (isFirstPlay && !isNew(centre))
    return { fault: `the first play must cover the star at ${squareName(centre)}` };
  if (!isFirstPlay && words.flat().every(isNew))
    return { fault: "a play must touch a tile that is on the board" };
  if (main.length < 2) return { fault: "a word has at least two letters" };

  let score = placed.length === RACK_SIZE ? bonus : 0;
  for (const word of words) {
    let [points, times] = [0, 1];
    for (const square of word) {
      const premium = isNew(square) && PREMIUMS[squares[square.row][square.column]];
      const [letter, whole] = premium || [1, 1];
      points += letter * tiles.points(tileAt(square));
      times *= whole;
    }
    score += points * times;
  }
  const name = squareName(main[0]);
  // Brackets round each tile keep C and H from being read as the one tile CH.
  const apart = tiles.letters.some((letter) => letter.length > 1);
  const spelled = main.map((square) =>
    !isNew(square) ? "." : apart ? `[${tileAt(square)}]` : joinTiles([tileAt(square)]),
  );
  return {
    move: `${down ? name : name.slice(1) + name[0]} ${spelled.join("")}`,
    score,
    words: words.map((word) => word.map((square) => tiles.letter(tileAt(square)) || "?").join("")),
  };
}
