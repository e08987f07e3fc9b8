/** Shows how the server read each row of a score sheet: its player, its total, and any doubts. */

import { notation } from "/static/core/board/panels.js";
import { fillIfChanged, h, inRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";

/** @import { SheetRow } from "./sheet-row.js" */
/** @import { SheetRows } from "./sheet-rows.js" */

/** Nothing in the game says whose these are. */
const EITHER_PLAYERS = /^\((time|overtime|adjust|resign|out of time|forfeit)/i;

/**
 * @param {SheetRows} sheet
 * @param {Api["ScoreSheetPreview"]} preview
 */
export function annotateRows(sheet, { rows, sheet: lines, problem, on_turn: onTurn }) {
  sheet.rows.forEach((row, n) => {
    const read = /** @type {Api["ScoreSheetRowView"] | undefined} */ (rows[n]);
    const [line, before] = [lines[read?.line ?? -1], sheet.rows[n - 1]];
    const follows = n > rows.length || before?.hasOnlyRack;
    const usualSeat = follows ? (before.shownSeat + 1) % sheet.names.length : onTurn;
    row.shownSeat = read?.seat ?? row.seat ?? usualSeat;
    row.player.textContent = sheet.names[row.shownSeat];
    row.player.classList.toggle("even", row.shownSeat % 2 === 1);
    row.runningTotal.textContent = line ? `${line.total}` : "";
    row.score.placeholder = line ? `${line.points}` : "";
    const doubt = problem?.row === n ? problem : null;
    row.move.ariaInvalid = `${!!doubt && !row.arrow}`;
    const found = line?.kind === "play" && !row.split().move.includes(" ");
    row.square.textContent = found ? line.text.split(" ")[0] : "";
    const messages = [
      ...warningsOf(sheet, row, doubt ? undefined : read),
      doubt && !row.isBeingTyped && question(sheet, row, doubt.message, doubt.choices),
    ].filter(Boolean);
    const texts = messages.map((part) => part instanceof Element && part.textContent);
    fillIfChanged(row.messages, texts, () => messages);
    row.messages.hidden = !messages.length;
  });
}

/**
 * @param {SheetRows} sheet
 * @param {SheetRow} row
 * @param {Api["ScoreSheetRowView"]} [read]
 */
function warningsOf(sheet, row, read) {
  const { names } = sheet;
  const [whose, other] = [0, 1].map((step) => names[(row.shownSeat + step) % names.length]);
  const handOver = () => actionButton(`No, ${other}`, () => sheet.changeSeat(row), "little");
  const dropTotal = () => ((row.total = null), sheet.changed(), sheet.onCommit());
  const isGuessed = row.seat === null && EITHER_PLAYERS.test(row.move.value);
  return [
    ...(read?.warnings ?? []).map((text) => h("p", { class: "notice" }, sentence(text))),
    !!read?.choices.length && question(sheet, row, "was a blank played?", read.choices),
    isGuessed && h("p", { class: "notice" }, `Is this ${whose}? `, handOver()),
    row.total !== null && h("p", {}, actionButton("Use the true total", dropTotal, "little")),
  ];
}

/**
 * Says what is in doubt about a row, with a button for each play that it could be.
 * @param {SheetRows} sheet
 * @param {SheetRow} row
 * @param {string} message
 * @param {Api["MoveView"][]} choices
 */
function question(sheet, row, message, choices) {
  /** @param {Api["MoveView"]} choice */
  const offer = ({ text, score, placed }) => {
    const preview = () => sheet.onPreview(sheet.rows.indexOf(row), placed);
    const onclick = () => {
      row.score.value = row.split().score;
      row.move.value = text;
      sheet.changed();
      if (sheet.asksForRacks) sheet.goToNextTurn();
      else sheet.rows[sheet.rows.indexOf(row) + 1].move.focus();
      sheet.onCommit();
    };
    const events = { onclick, onpointerenter: preview, onfocus: preview };
    return h("button", { class: "button little", ...events }, notation(text), ` ${score}`);
  };
  const look = choices.length ? "notice stack tight" : "problem";
  const buttons = choices.length > 0 && inRow(choices.map(offer));
  return h("div", { class: look, role: "status" }, sentence(message), buttons);
}
