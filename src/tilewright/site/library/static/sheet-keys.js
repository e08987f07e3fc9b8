/** What typing does in a score sheet: where the cursor goes, and which row and field get the text. */

import { ABOUT_LAST_PLAY } from "./sheet-row.js";

/** @import { SheetRows } from "./sheet-rows.js" */

/** What no rack has, after any plus sign at its start. */
const ONLY_IN_A_MOVE = /[\d(]|^\+?-|^\+\+/;

/** @param {SheetRows} sheet */
export function listenForTyping(sheet) {
  const { list } = sheet;
  let [hadOnlyRack, removedBeforeTyping] = [false, sheet.removed];
  list.addEventListener("input", (event) => {
    removedBeforeTyping = sheet.removed;
    const isComposing = event instanceof InputEvent && event.inputType.includes("Composition");
    if (!isComposing) rescueMove(sheet, event.target);
    sheet.changed();
  });
  list.addEventListener("compositionend", ({ target }) => rescueMove(sheet, target));
  list.addEventListener("keydown", (event) => moveCursor(sheet, event));
  addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (!isUndo || !sheet.removed || sheet.removed === removedBeforeTyping) return;
    event.preventDefault();
    sheet.putBack();
  });
  list.addEventListener("focusin", ({ target }) => {
    hadOnlyRack = sheet.rows[sheet.indexOf(target)].hasOnlyRack;
  });
  list.addEventListener("focusout", ({ target }) => {
    const row = sheet.rows[sheet.indexOf(target)];
    // A field that is still active has only lost the focus to another window.
    if (!row || (target === document.activeElement && !document.hasFocus())) return;
    if (target === row.rack) row.rack.value = row.rackText;
    if (target === row.move) ({ move: row.move.value, score: row.score.value } = row.split());
    if (target === row.move && hadOnlyRack && ABOUT_LAST_PLAY.test(row.move.value)) {
      // The rack is for the next turn, so the challenge gets a row of its own before it.
      const { move, score } = row.toJSON();
      row.move.value = row.score.value = "";
      sheet.insertBefore(row, { move, score });
    }
    sheet.onCommit();
  });
}

/**
 * @param {SheetRows} sheet
 * @param {KeyboardEvent} event
 */
function moveCursor(sheet, event) {
  const { target, key } = event;
  const direction = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (!direction || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const row = sheet.rows[sheet.indexOf(target)];
  const next = sheet.rows[sheet.indexOf(target) + direction];
  const isRack = target === row.rack;
  if (key !== "Enter") return (isRack ? next?.rack : next?.move)?.focus();
  if (!sheet.asksForRacks) return (isRack ? row : next)?.move.focus();
  if (isRack) return (row.hasMove ? row : sheet.open).move.focus();
  if (ABOUT_LAST_PLAY.test(target.value)) target.blur(); // which may add a row
  sheet.goToNextTurn();
}

/**
 * If a move is being typed in a rack's field, puts it and the cursor in the move's field.
 * @param {SheetRows} sheet
 * @param {EventTarget | null} field
 */
function rescueMove(sheet, field) {
  const row = sheet.rows.find(({ rack }) => rack === field);
  if (!row || row.hasMove || !ONLY_IN_A_MOVE.test(row.rack.value)) return;
  const move = row.rack.value.slice(Number(row.hasPlusForDraw && row.rack.value[0] === "+"));
  row.rack.value = "";
  row.move.focus();
  row.move.value = move;
}
