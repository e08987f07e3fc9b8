/** The editor of a game's moves: rows to type in, and a board that shows how they are read. */

import { listenForTyping } from "./sheet-keys.js";
import { annotateRows } from "./sheet-messages.js";
import { SheetRows } from "./sheet-rows.js";
import { Board } from "/static/core/board/board.js";
import { sceneAfter } from "/static/core/board/replay.js";
import { squareName, toPlacedTiles } from "/static/core/board/scoring.js";
import { Tiles } from "/static/core/board/tiles.js";
import { all, byId, fill } from "/static/core/dom.js";
import { sentence, signed } from "/static/core/format.js";
import { debounce, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

export class SheetEditor {
  rows = new SheetRows(byId("rows"));
  /** @type {Api["ScoreSheetPreview"] | undefined} */
  preview;
  /** @type {Board | undefined} */
  board;
  edits = 0;
  lastRead = -1;
  /** Previews run one after another, and each sends the sheet as it is when its turn comes. */
  reading = Promise.resolve(true);
  onChange = () => {};

  /**
   * @param {() => Promise<Api["ScoreSheetPreview"]>} requestPreview Sends the sheet as it is now.
   * @param {() => string[]} names
   * @param {Element | null} problem Where to show that a preview failed.
   */
  constructor(requestPreview, names, problem) {
    this.requestPreview = requestPreview;
    this.names = names;
    this.readNow = () =>
      (this.reading = this.reading.then(() => reportErrors(() => this.read(), problem)));
    this.readSoon = debounce(this.readNow, 250);
    listenForTyping(this.rows);
    this.rows.onPreview = (row, placed) => this.showBoard(row, placed);
    this.rows.list.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement) this.showBoard();
      this.readSoon();
    });
    for (const control of all("[data-move]"))
      control.addEventListener("click", () => this.rows.append(control.dataset.move ?? ""));
    onClick("put-back", () => this.rows.putBack());
    onClick("question", () => {
      const row = this.rows.rows[this.preview?.problem?.row ?? 0];
      (row.messages.querySelector("button") ?? row.move).focus();
    });
    // The row keeps the focus, so that a phone's keyboard stays open.
    byId("board").addEventListener("mousedown", (event) => event.preventDefault());
    byId("board").addEventListener("click", ({ target }) => {
      const square = this.board?.squareOf(target);
      if (square) (this.rows.setSquare(squareName(square)), this.showBoard());
    });
  }

  /** @param {Api["ScoreSheetEntry"][]} entries */
  load(entries) {
    this.rows.onChange = () => this.edits++;
    this.rows.load(entries);
    this.rows.onChange = () => (this.edits++, this.onChange(), this.readSoon());
    this.readNow();
  }

  /** The rows that have been typed, without the empty one at the end. */
  get entries() {
    return this.rows.rows.map((row) => row.toJSON()).slice(0, -1);
  }

  async read() {
    const editsSent = this.edits;
    const isCurrent = this.preview && editsSent === this.lastRead;
    const found = (isCurrent && this.preview) || (await this.requestPreview());
    if (editsSent !== this.edits) return;
    this.lastRead = editsSent;
    const typing = this.rows.rows[this.rows.indexOf(document.activeElement)]?.move;
    const wasInView = typing && this.isInView(typing);
    if (JSON.stringify(found.rules) !== JSON.stringify(this.preview?.rules))
      this.board = new Board(byId("board"), new Tiles(found.rules));
    this.preview = found;
    this.rows.names = this.names();
    annotateRows(this.rows, found);
    const doubt = this.rows.rows[found.problem?.row ?? -1]?.isBeingTyped ? null : found.problem;
    byId("question").hidden = !doubt;
    fill(byId("question"), doubt && `Row ${doubt.row + 1} needs you: ${doubt.message}`);
    fill(byId("ending"), describeEnding(found, this.rows.names));
    if (!isCurrent) this.showBoard();
    // The board and the messages must not push the row that is being typed in out of sight.
    if (wasInView && !this.isInView(typing)) typing.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} field */
  isInView(field) {
    const [{ top, bottom }, list] = [field, this.rows.list].map((x) => x.getBoundingClientRect());
    const screen = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    return top >= Math.max(list.top, 0) - 1 && bottom <= Math.min(list.bottom, screen) + 1;
  }

  /**
   * Draws the board as it stands after a row.
   * @param {number} [row]
   * @param {Api["MoveView"]["placed"]} [instead] Another place for the row's word, to show faintly.
   */
  showBoard(row = this.rows.indexOf(document.activeElement), instead) {
    if (!this.preview) return;
    const { rows, sheet, rules } = this.preview;
    const line = (rows[row]?.line ?? sheet.length - 1) - Number(!!instead);
    const [ghosts, arrow] = [toPlacedTiles(instead ?? []), this.rows.rows[row]?.arrow];
    this.board?.show({ ...sceneAfter(rules, sheet.slice(0, line + 1)), ghosts, arrow });
  }
}

/**
 * Says how the leftover tiles were counted, if the game is over, and gives any warnings.
 * @param {Api["ScoreSheetPreview"]} preview
 * @param {string[]} names
 */
function describeEnding({ rows, sheet, over, warnings }, names) {
  const lastTypedLine = Math.max(-1, ...rows.map((row) => row.line ?? -1));
  const closingLines = sheet.slice(lastTypedLine + 1);
  const totals = names.map(
    (name, seat) => `${name} ${sheet.findLast((line) => line.seat === seat)?.total ?? 0}`,
  );
  const ending = [
    ...closingLines.map((line) => `${names[line.seat]} ${line.text} ${signed(line.points)}.`),
    `Final score: ${totals.join(", ")}.`,
  ];
  return [...(over ? ending : []), ...warnings.map(sentence)].join(" ");
}
