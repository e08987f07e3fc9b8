/** A board that is painted with a mouse, a finger or the keyboard. */

import { Board } from "/static/core/board/board.js";
import { Tiles } from "/static/core/board/tiles.js";
import { byId } from "/static/core/dom.js";

/** @import { Square } from "/static/core/board/scoring.js" */

/**
 * Calls `paint` for each square that is painted. Returns a function that draws a draft.
 * @param {(square: Square, isNewStroke: boolean) => void} paint
 */
export function createBoardPainter(paint) {
  const frame = byId("board");
  /** @type {Board | undefined} */
  let board;
  let pointer = "";
  /** @type {(event: Event, isNewStroke: boolean) => void} */
  const paintAt = ({ target }, isNewStroke) => {
    const square = board?.squareOf(target);
    if (!square) return;
    board?.activate(square);
    paint(square, isNewStroke);
  };
  // A finger must still be able to scroll the page, so it paints only with a tap.
  frame.addEventListener("pointerdown", (event) => {
    pointer = event.pointerType;
    if (pointer === "mouse" && !event.button) paintAt(event, true);
  });
  frame.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) paintAt(event, false);
  });
  frame.addEventListener("click", (event) => pointer !== "mouse" && paintAt(event, true));
  frame.addEventListener("keydown", (event) => {
    if (!board || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    paint(board.active, true);
  });

  /** @param {Api["DesignDraft"]} draft */
  return ({ rows, start }) => {
    const [before, focused] = [board?.active, frame.contains(document.activeElement)];
    const rules = { squares: rows, start, tiles: [], blanks: 0, bingo_bonus: 0 };
    board = new Board(frame, new Tiles(rules));
    board.show({ board: rows.map(() => []) });
    frame.style.setProperty("--widest", `${(68 * rows[0].length) / rows.length}vh`);
    if (before) board.activate(before);
    if (focused) board.focus();
  };
}
