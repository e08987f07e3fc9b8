/** Edits to a design's board. Each returns a new draft, so that the old one is there for undo. */

/** @typedef {Api["DesignDraft"]} Draft */

export const [PLAIN, START] = [".", "*"];

/**
 * Gives a square a premium mark, along with its mirror images if `mirrored` is set.
 * @param {Draft} draft
 * @param {import("/static/core/board/scoring.js").Square} square
 * @param {string} mark
 * @param {boolean} mirrored
 * @returns {Draft}
 */
export function paintSquare(draft, { row, column }, mark, mirrored) {
  if (mark === START) return { ...draft, start: [row, column] };
  const marks = draft.rows.map((line) => [...line]);
  const [bottom, right] = [marks.length - 1, marks[0].length - 1];
  const seeds = [[row, column], ...(bottom === right ? [[column, row]] : [])];
  const images = seeds.flatMap(([y, x]) => [
    [y, x],
    [bottom - y, x],
    [y, right - x],
    [bottom - y, right - x],
  ]);
  for (const [y, x] of mirrored ? images : [[row, column]]) marks[y][x] = mark;
  return { ...draft, rows: marks.map((line) => line.join("")) };
}

/**
 * Resizes the board around its centre, so that a symmetrical board stays symmetrical.
 * @param {Draft} draft
 * @param {number} width
 * @param {number} height
 * @returns {Draft}
 */
export function resizeBoard({ rows, start, ...rest }, width, height) {
  const [down, across] = [(height >> 1) - (rows.length >> 1), (width >> 1) - (rows[0].length >> 1)];
  /** @type {(at: number, size: number) => number} */
  const within = (at, size) => Math.min(Math.max(at, 0), size - 1);
  return {
    ...rest,
    rows: Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => rows[y - down]?.[x - across] ?? PLAIN).join(""),
    ),
    start: [within(start[0] + down, height), within(start[1] + across, width)],
  };
}
