/** One editable row of a score sheet. */

import { h } from "/static/core/dom.js";
import { iconButton } from "/static/core/fields.js";

/** These are about the play before them, and so are no turn of the player who is to move. */
export const ABOUT_LAST_PLAY = /^(--|\+\d+|\(challenge\))(\s|$)/i;
const SQUARE = /^(?:(\d{1,2})([A-Z])|([A-Z])(\d{1,2}))(?:\s+|$)/i;
const TYPING = { autocomplete: "off", spellcheck: "false", autocapitalize: "characters" };
/** @param {import("/static/core/dom.js").Attributes} attributes */
const input = (attributes) => h("input", { ...TYPING, enterkeyhint: "next", ...attributes });

export class SheetRow {
  shownSeat = 0;
  /** Whether the plus sign at the start of the rack was put there for the user. */
  hasPlusForDraw = false;
  rack = input({ class: "letters", maxlength: 40, placeholder: "Rack" });
  move = input({ class: "move-field", maxlength: 400, placeholder: "Word" });
  score = input({ maxlength: 6, inputmode: "numeric" });
  note = h("textarea", { class: "more", rows: 2, placeholder: "A note" });
  player = h("button", { class: "player", title: "Change whose row this is" });
  square = h("span", { class: "badge", title: "Where it fits" });
  runningTotal = h("span", { class: "running" });
  messages = h("div", { class: "more stack tight", hidden: true });
  element = h("li", { class: "sheet-row", translate: "no" });

  /**
   * @param {import("./sheet-rows.js").SheetRows} rows
   * @param {Api["ScoreSheetEntry"]} entry
   */
  constructor(rows, { rack = "", move = "", score, note = "", seat = null, total = null }) {
    this.seat = seat; // set only if the user chose whose row this is
    this.total = total; // set only if the sheet has a wrong running total
    [this.rack.value, this.move.value, this.score.value] = [rack, move, `${score ?? ""}`];
    Object.assign(this.note, { value: note, hidden: !note });
    this.player.onclick = () => rows.changeSeat(this);
    const tools = [
      iconButton("note", "Add a note", () => ((this.note.hidden = false), this.note.focus())),
      iconButton("plus", "Insert a row above", () => rows.insertBefore(this).move.focus()),
      iconButton("cross", "Remove this row", () => rows.remove(this)),
    ];
    const moveCell = h("div", { class: "move-cell" }, this.move, this.square);
    this.element.append(this.player, this.rack, moveCell, this.score, this.runningTotal);
    this.element.append(h("span", { class: "tools" }, tools), this.messages, this.note);
  }

  get isEmpty() {
    return !(this.rackText + this.move.value + this.score.value + this.note.value).trim();
  }

  /** The rack as it was typed. A plus sign that no drawn tile follows yet counts as nothing. */
  get rackText() {
    return this.rack.value.trim() === "+" ? "" : this.rack.value;
  }

  get hasMove() {
    return !!this.move.value.trim();
  }

  get hasOnlyRack() {
    return !!this.rackText && !this.hasMove;
  }

  get isBeingTyped() {
    return document.activeElement === this.move && !this.split().score;
  }

  /** The square and direction at which the word will start, while only those have been typed. */
  get arrow() {
    const [typed, row, column, downColumn, downRow] = this.move.value.match(SQUARE) ?? [];
    if (typed !== this.move.value) return null;
    const letter = (column ?? downColumn).toUpperCase();
    return { row: Number(row ?? downRow) - 1, column: letter.charCodeAt(0) - 65, down: !row };
  }

  /** @param {string} name A square such as H8. The same one again turns across into down. */
  setSquare(name) {
    const across = `${name.slice(1)}${name[0]}`;
    const isAcross = this.move.value.toUpperCase().split(" ")[0] === across;
    this.move.value = `${isAcross ? name : across} ${this.move.value.replace(SQUARE, "")}`;
  }

  /** Returns the move and the score. The score may be typed after the word, as in JOUST 40. */
  split() {
    const typed = this.move.value.trim();
    const found =
      !/^(x|ex|exch|exchange) \d$/i.test(typed) && typed.match(/^(.*\S)\s+([+-]?\d{1,5})$/);
    return found
      ? { move: found[1], score: found[2] }
      : { move: typed, score: this.score.value.trim().replace("−", "-") };
  }

  /** @returns {Api["ScoreSheetEntry"]} */
  toJSON() {
    const { move, score } = this.split();
    const points = /^[+-]?\d+$/.test(score) ? Number(score) : null;
    this.score.ariaInvalid = `${!!score && points === null}`;
    const { rackText, note, total, seat } = this;
    return { move, rack: rackText, score: points, total, seat, note: note.value };
  }
}
