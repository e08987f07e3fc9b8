/** The rows of a score sheet that is being typed in. There is always an empty one at the end. */

import { byId, fill } from "/static/core/dom.js";
import { ABOUT_LAST_PLAY, SheetRow } from "./sheet-row.js";

export class SheetRows {
  /** @type {SheetRow[]} */
  rows = [];
  /** @type {string[]} */
  names = [];
  /** Whether Enter leads from a move to the next rack, where racks are being typed. */
  asksForRacks = false;
  /** @type {{ row: SheetRow, at: number } | null} The row that was removed last. */
  removed = null;
  onChange = () => {};
  /** Called when a change is complete: a field has been left, or a button has been pressed. */
  onCommit = () => {};
  /** @type {(row: number, placed: Api["MoveView"]["placed"]) => void} */
  onPreview = () => {};

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /** The row for the next move. It may have its rack already, and so may the row after it. */
  get open() {
    return this.rows[this.rows.findLastIndex((row) => row.hasMove) + 1];
  }

  /** Goes to the next move, by way of its rack at the start, or if a recent turn had a rack. */
  goToNextTurn() {
    const { open } = this;
    const turns = this.rows.filter((row) => row.hasMove && !ABOUT_LAST_PLAY.test(row.move.value));
    const wantsRack = !turns.length || turns.slice(-2).some((row) => row.rackText);
    if (!this.asksForRacks || open.rackText || !wantsRack) return open.move.focus();
    open.hasPlusForDraw = !!turns.at(-2)?.rackText;
    open.rack.value = open.hasPlusForDraw ? "+" : "";
    open.rack.focus();
    open.rack.setSelectionRange(1, 1);
  }

  /** @param {string} name The square at which the word that is being typed starts. */
  setSquare(name) {
    const row = this.rows[this.indexOf(document.activeElement)] ?? this.open;
    row.move.focus({ preventScroll: true });
    row.setSquare(name);
    this.changed();
  }

  /** @param {EventTarget | null} target */
  indexOf(target) {
    return this.rows.findIndex(({ element }) => target instanceof Node && element.contains(target));
  }

  /** @param {Api["ScoreSheetEntry"][]} typed */
  load(typed) {
    this.removed = null;
    this.rows = typed.map((entry) => new SheetRow(this, entry));
    fill(this.list, ...this.rows.map(({ element }) => element));
    this.changed();
  }

  changed() {
    if (!this.rows.at(-1)?.isEmpty) {
      this.rows.push(new SheetRow(this, {}));
      this.list.append(this.rows[this.rows.length - 1].element);
    }
    this.rows.forEach((row, n) => {
      for (const name of /** @type {const} */ (["rack", "move", "score", "note"]))
        row[name].ariaLabel = `Row ${n + 1} ${name}`;
    });
    byId("put-back").hidden = !this.removed;
    this.onChange();
  }

  /** @param {string} move */
  append(move) {
    const isTurn = ["-", "pass", "(lost turn)"].includes(move);
    const row = isTurn || this.open.isEmpty ? this.open : this.insertBefore(this.open);
    row.move.focus();
    row.move.value = move;
    this.changed();
    if (["(challenge)", "(time)", "(adjust)"].includes(move)) row.score.focus();
    else if (move !== "-") this.goToNextTurn();
  }

  /**
   * @param {SheetRow} row
   * @param {Api["ScoreSheetEntry"]} [entry]
   */
  insertBefore(row, entry = {}) {
    const added = new SheetRow(this, entry);
    this.rows.splice(this.rows.indexOf(row), 0, added);
    row.element.before(added.element);
    this.changed();
    return added;
  }

  /** @param {SheetRow} row */
  remove(row) {
    const at = this.rows.indexOf(row);
    this.rows.splice(at, 1);
    if (!row.isEmpty) this.removed = { row, at };
    row.element.remove();
    this.changed();
    this.rows[Math.min(at, this.rows.length - 1)].move.focus();
    this.onCommit();
  }

  /** Undoes the last removal of a row. */
  putBack() {
    if (!this.removed) return;
    const { row, at } = this.removed;
    this.removed = null;
    this.insertBefore(this.rows[Math.min(at, this.rows.length - 1)], row.toJSON()).move.focus();
    this.onCommit();
  }

  /** @param {SheetRow} row */
  changeSeat(row) {
    row.seat = (row.shownSeat + 1) % this.names.length;
    this.changed();
    this.onCommit();
  }
}
