/** The rows of a score sheet that is being typed in. There is always an empty one at the end. */

import { notation } from "/static/core/board/panels.js";
import { fill, fillIfChanged, h, inRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { SheetRow } from "./sheet-row.js";

/** These are about the play before them, and so are no turn of the player who is to move. */
const ABOUT_LAST_PLAY = /^(--|\+\d+|\(challenge\))(\s|$)/i;

export class SheetRows {
  /** @type {SheetRow[]} */
  rows = [];
  /** @type {string[]} */
  names = [];
  /** Whether Enter leads from a move to the next rack, where racks are being typed. */
  asksForRacks = false;
  onChange = () => {};
  /** Called when a change is complete: a field has been left, or a button has been pressed. */
  onCommit = () => {};
  /** @type {(row: number, placed: Api["MoveView"]["placed"]) => void} */
  onPreview = () => {};

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    list.addEventListener("input", () => this.changed());
    let hadOnlyRack = false;
    list.addEventListener("focusin", ({ target }) => {
      const row = this.rows[this.indexOf(target)];
      hadOnlyRack = !!row.rackText && !row.hasMove;
    });
    list.addEventListener("focusout", ({ target }) => {
      // A field that is still active has only lost the focus to another window.
      if (target === document.activeElement && !document.hasFocus()) return;
      const row = this.rows.find(({ move }) => move === target);
      if (row) ({ move: row.move.value, score: row.score.value } = row.split());
      if (row && hadOnlyRack && ABOUT_LAST_PLAY.test(row.move.value)) this.moveAbove(row);
      if (this.indexOf(target) >= 0) this.onCommit();
    });
    list.addEventListener("keydown", (event) => {
      const { target } = event;
      const direction = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!direction || !(target instanceof HTMLInputElement)) return;
      event.preventDefault();
      const row = this.rows[this.indexOf(target)];
      const next = this.rows[this.indexOf(target) + direction];
      if (event.key !== "Enter") (target === row.rack ? next?.rack : next?.move)?.focus();
      else if (!this.asksForRacks) (target === row.rack ? row : next)?.move.focus();
      else if (target === row.rack && row.hasMove) row.move.focus();
      else this.goToNextTurn(target);
    });
  }

  /** The row for the next move. It may have its rack already, and so may the row after it. */
  get open() {
    return this.rows[this.rows.findLastIndex((row) => row.hasMove) + 1];
  }

  /**
   * Goes to the next move, by way of its rack if one of the last two turns had a rack.
   * @param {HTMLInputElement} from
   */
  goToNextTurn(from) {
    const isFromRack = this.rows.some(({ rack }) => rack === from);
    if (ABOUT_LAST_PLAY.test(from.value)) from.blur();
    const { open } = this;
    const turns = this.rows.filter((row) => row.hasMove && !ABOUT_LAST_PLAY.test(row.move.value));
    if (isFromRack || open.rackText || !turns.slice(-2).some((row) => row.rackText))
      return open.move.focus();
    if (turns.at(-2)?.rackText) open.rack.value = "+";
    open.rack.focus();
    open.rack.setSelectionRange(1, 1);
  }

  /** @param {SheetRow} row Its move and score get a row of their own, and its rack stays. */
  moveAbove(row) {
    const { move, score } = row.toJSON();
    row.move.value = row.score.value = "";
    this.insertBefore(row, { move, score });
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
    else if (move !== "-") this.open.move.focus();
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
    row.element.remove();
    this.changed();
    this.rows[Math.min(at, this.rows.length - 1)].move.focus();
    this.onCommit();
  }

  /** @param {SheetRow} row */
  changeSeat(row) {
    row.seat = (row.shownSeat + 1) % this.names.length;
    this.changed();
    this.onCommit();
  }

  /**
   * Shows how the server read each row: its player, square, total and any warnings.
   * @param {Api["ScoreSheetPreview"]} preview
   */
  annotate({ rows, sheet, problem, on_turn: onTurn }) {
    this.rows.forEach((row, n) => {
      const read = /** @type {Api["ScoreSheetRowView"] | undefined} */ (rows[n]);
      const line = sheet[read?.line ?? -1];
      const before = this.rows[n - 1];
      const follows = n > rows.length || (before?.rackText && !before.hasMove);
      const usualSeat = follows ? (before.shownSeat + 1) % this.names.length : onTurn;
      row.shownSeat = read?.seat ?? row.seat ?? usualSeat;
      row.player.textContent = this.names[row.shownSeat];
      row.player.classList.toggle("even", row.shownSeat % 2 === 1);
      row.runningTotal.textContent = line ? `${line.total}` : "";
      row.score.placeholder = line ? `${line.points}` : "";
      const hasProblem = problem?.row === n;
      row.move.ariaInvalid = `${hasProblem && !row.arrow}`;
      const found = line?.kind === "play" && !row.split().move.includes(" ");
      row.square.textContent = found ? line.text.split(" ")[0] : "";
      const dropTotal = () => ((row.total = null), this.changed(), this.onCommit());
      const warnings = hasProblem ? [] : (read?.warnings ?? []);
      const messages = [
        ...warnings.map((text) => h("p", { class: "notice" }, sentence(text))),
        row.total !== null && h("p", {}, actionButton("Use the true total", dropTotal, "little")),
        hasProblem && !row.isBeingTyped && this.problemNotice(row, problem),
      ].filter(Boolean);
      const texts = messages.map((part) => part instanceof Element && part.textContent);
      fillIfChanged(row.messages, texts, () => messages);
      row.messages.hidden = !messages.length;
    });
  }

  /**
   * Explains why a row cannot be read, with a button for each place where its word could go.
   * @param {SheetRow} row
   * @param {Api["ScoreSheetProblem"]} problem
   */
  problemNotice(row, { message, choices }) {
    /** @param {Api["MoveView"]} choice */
    const offer = ({ text, score, placed }) => {
      const preview = () => this.onPreview(this.rows.indexOf(row), placed);
      const onclick = () => {
        row.score.value = row.split().score;
        row.move.value = text;
        this.changed();
        if (this.asksForRacks) this.goToNextTurn(row.move);
        else this.rows[this.rows.indexOf(row) + 1].move.focus();
        this.onCommit();
      };
      const events = { onclick, onpointerenter: preview, onfocus: preview };
      return h("button", { class: "button little", ...events }, notation(text), ` ${score}`);
    };
    const look = choices.length ? "notice stack tight" : "problem";
    const buttons = choices.length > 0 && inRow(choices.map(offer));
    return h("div", { class: look, role: "status" }, sentence(message), buttons);
  }
}
