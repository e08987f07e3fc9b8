/** The fields of one row of a score sheet. */

import { h, icon } from "/static/core/dom.js";

export class SheetRow {
  /** @type {number | null} Only if it is not whose turn it seems. */
  seat = null;
  /** @type {number | null} Only if it was added up wrongly. */
  total = null;
  shownSeat = 0;

  /**
   * @param {import("./sheet-rows.js").SheetRows} rows
   * @param {Api["ScoreSheetEntry"]} typed
   */
  constructor(rows, typed) {
    const plain = {
      autocomplete: "off",
      spellcheck: "false",
      autocapitalize: "characters",
      enterkeyhint: "next",
    };
    [this.seat, this.total] = [typed.seat ?? null, typed.total ?? null];
    this.rack = h("input", {
      ...plain,
      class: "letters rack-field",
      maxlength: 40,
      value: typed.rack,
      placeholder: "Rack",
    });
    this.move = h("input", {
      ...plain,
      class: "move-field",
      maxlength: 400,
      value: typed.move,
      placeholder: "Word",
    });
    this.score = h("input", {
      ...plain,
      class: "score-field",
      inputmode: "numeric",
      maxlength: 6,
      value: typed.score,
    });
    this.note = h(
      "textarea",
      { class: "more", rows: 2, hidden: !typed.note, placeholder: "A note" },
      typed.note,
    );
    this.player = h("button", {
      class: "player",
      title: "Change whose row this is",
      onclick: () => rows.changeSeat(this),
    });
    this.where = h("span", { class: "badge", title: "Where it fits" });
    this.running = h("span", { class: "running" });
    this.said = h("div", { class: "more stack tight", hidden: true });
    /** @type {(name: string, label: string, work: () => unknown) => HTMLElement} */
    const tool = (name, label, onclick) =>
      h(
        "button",
        { class: "button quiet little square", "aria-label": label, title: label, onclick },
        icon(name),
      );
    const tools = [
      tool("note", "Add a note", () => ((this.note.hidden = false), this.note.focus())),
      tool("plus", "Insert a row above", () => rows.insertBefore(this)),
      tool("cross", "Remove this row", () => rows.remove(this)),
    ];
    this.element = h(
      "li",
      { class: "sheet-row", translate: "no" },
      this.player,
      this.rack,
      h("div", { class: "move-cell" }, this.move, this.where),
      this.score,
      this.running,
      h("span", { class: "tools" }, tools),
      this.said,
      this.note,
    );
  }

  get isEmpty() {
    return !(this.rack.value + this.move.value + this.score.value + this.note.value).trim();
  }

  /** A score that is typed after the word, as in JOUST 40, goes to its own field. */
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
    return {
      move,
      rack: this.rack.value,
      score: points,
      total: this.total,
      seat: this.seat,
      note: this.note.value,
    };
  }
}
