/** The board's keyboard shortcuts, as on other Scrabble sites. /reference/notation lists them. */

import { speak } from "../notices.js";

/**
 * Returns whether a key press can be a shortcut: it is not meant for a field, dialog or browser.
 * @param {KeyboardEvent} event
 */
export function isFreeKey(event) {
  const { target, key } = event;
  // Windows reports AltGr, which types letters such as Ł, as Ctrl and Alt together.
  const shortcut =
    event.metaKey ||
    (event.ctrlKey && !event.altKey) ||
    (event.altKey && !event.ctrlKey && /^[\x20-\x7e]+$/.test(key));
  if (event.defaultPrevented || shortcut || !(target instanceof Element)) return false;
  if (target.closest("input, textarea, select") || document.querySelector("dialog[open]"))
    return false;
  return !((key === "Enter" || key === " ") && target.closest("button, a, summary"));
}

/**
 * @param {import("./board-input.js").BoardInput} boardInput
 * @param {() => unknown} submit
 * @param {Record<string, () => unknown>} [others] More shortcuts for this page, by key.
 */
export function listenForKeys(boardInput, submit, others = {}) {
  const { hand, board, tiles } = boardInput;
  const turn = () => hand.arrow && (hand.arrow.down = !hand.arrow.down);
  const start = () => boardInput.tapSquare(board.active);
  /** @type {(work: () => unknown) => () => void} */
  const changing = (work) => () => boardInput.change(work);
  const recall = () => {
    board.activate(hand.placed[0] ?? board.active);
    hand.recall();
  };

  /** @param {KeyboardEvent} event Returns what its key does now, or false if it does nothing. */
  function actionFor({ key, shiftKey, target }) {
    const onBoard = target === board.grid || target === document.body;
    const typing = !!hand.arrow;
    if (key === "Enter")
      return hand.placed.length && !boardInput.chosen ? submit : target === board.grid && start;
    if (key === " " && !typing) return target === board.grid && start;
    if (key === " ") return changing(() => hand.arrow && hand.isFree(hand.arrow) && hand.advance());
    if (key === "Backspace") return changing(() => hand.takeBack());
    if (key === "Escape" && (typing || boardInput.chosen))
      return changing(() => (hand.arrow = null));
    if ((key === "ArrowLeft" || key === "ArrowRight") && typing) return changing(turn);
    if (key === "ArrowDown" && (typing || hand.placed.length)) return changing(recall);
    if (key === "ArrowUp" && (typing || onBoard) && hand.pieces.length)
      return changing(() => hand.shuffle());
    if (key in others) return others[key];
    const isLetter = tiles.letters.some((letter) => letter.includes(tiles.upper(key)));
    if (!isLetter || [...key].length > 1 || !(typing || onBoard) || !hand.pieces.length)
      return false;
    return changing(() => {
      board.focus();
      if (!typing) hand.cycleArrow(board.active);
      // Shift plays a blank, but a capital alone does not, so Caps Lock never wastes a blank.
      if (!hand.type(key, shiftKey)) speak(`No ${tiles.upper(key)} can go there`);
    });
  }

  addEventListener("keydown", (event) => {
    const action = isFreeKey(event) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
