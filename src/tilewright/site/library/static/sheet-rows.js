/** The rows of a score sheet that is being typed in. There is always an empty one at the end. */

import { notation } from "/static/core/board/panels.js";
import { fill, fillIfChanged, h, inRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { SheetRow } from "./sheet-row.js";

export class SheetRows {
  /** @type {SheetRow[]} */
  rows = [];
  /** @type {string[]} */
  names = [];
  onChange = () => {};
  /** @type {(row: number, placed: Api["MoveView"]["placed"]) => void} */
  onPreview = () => {};

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    list.addEventListener("input", () => this.changed());
    list.addEventListener("focusout", ({ target }) => {
      const row = this.rows.find(({ move }) => move === target);
      if (row) ({ move: row.move.value, score: row.score.value } = row.split());
    });
    list.addEventListener("keydown", (event) => {
      const at = this.indexOf(event.target);
      const direction = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!direction || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      const [row, next] = [this.rows[at], this.rows[at + direction]];
      if (event.key === "Enter" && event.target === row.rack) row.move.focus();
      else (event.target === row.rack ? next?.rack : next?.move)?.focus();
    });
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
    const row = this.rows[this.rows.length - 1];
    row.move.value = move;
    this.changed();
    if (move === "-") row.move.focus();
    else if (["(challenge)", "(time)", "(adjust)"].includes(move)) row.score.focus();
    else this.rows[this.rows.length - 1].move.focus();
  }

  /** @param {SheetRow} row */
  insertBefore(row) {
    const added = new SheetRow(this, {});
    this.rows.splice(this.rows.indexOf(row), 0, added);
    row.element.before(added.element);
    this.changed();
    added.move.focus();
  }

  /** @param {SheetRow} row */
  remove(row) {
    const at = this.rows.indexOf(row);
    this.rows.splice(at, 1);
    row.element.remove();
    this.changed();
    this.rows[Math.min(at, this.rows.length - 1)].move.focus();
  }

  /** @param {SheetRow} row */
  changeSeat(row) {
    row.seat = (row.shownSeat + 1) % this.names.length;
    this.changed();
  }

  /**
   * Shows how the server read each row: its player, square, total and any warnings.
   * @param {Api["ScoreSheetPreview"]} preview
   */
  annotate({ rows, sheet, problem, on_turn: onTurn }) {
    this.rows.forEach((row, n) => {
      const read = /** @type {Api["ScoreSheetRowView"] | undefined} */ (rows[n]);
      const line = sheet[read?.line ?? -1];
      row.shownSeat = read?.seat ?? row.seat ?? (onTurn + n - rows.length) % this.names.length;
      row.player.textContent = this.names[row.shownSeat];
      row.player.classList.toggle("even", row.shownSeat % 2 === 1);
      row.runningTotal.textContent = line ? `${line.total}` : "";
      row.score.placeholder = line ? `${line.points}` : "";
      const hasProblem = problem?.row === n;
      row.move.ariaInvalid = `${hasProblem}`;
      const found = line?.kind === "play" && !row.split().move.includes(" ");
      row.square.textContent = found ? line.text.split(" ")[0] : "";
      const dropTotal = () => ((row.total = null), this.changed());
      const warnings = hasProblem ? [] : (read?.warnings ?? []);
      const isBeingTyped = document.activeElement === row.move && !row.split().score;
      const messages = [
        ...warnings.map((text) => h("p", { class: "notice" }, sentence(text))),
        row.total !== null && h("p", {}, actionButton("Use the true total", dropTotal, "little")),
        hasProblem && !isBeingTyped && this.problemNotice(row, problem),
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
        this.rows[this.rows.indexOf(row) + 1].move.focus();
      };
      const events = { onclick, onpointerenter: preview, onfocus: preview };
      return h("button", { class: "button little", ...events }, notation(text), ` ${score}`);
    };
    const look = choices.length ? "notice stack tight" : "problem";
    const buttons = choices.length > 0 && inRow(choices.map(offer));
    return h("div", { class: look, role: "status" }, sentence(message), buttons);
  }
}
