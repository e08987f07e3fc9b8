/**
 * The list of slips that are not saved yet: being sent, refused, questioned or unfinished. The list
 * never takes the focus, so the typist can go on with the next slip.
 */

import { byId, fillIfChanged, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { loadLocal, saveLocal } from "/static/core/storage.js";
import { eventId } from "./event-page.js";
import { asLine } from "./slip-parser.js";

const STORAGE_KEY = `event ${eventId} slips`;

/**
 * @typedef {object} Slip
 * @property {import("./slip-parser.js").Typed} typed
 * @property {import("./slip-parser.js").Target | null} target
 * @property {boolean} correcting
 * @property {Api["ScoreCommand"]} [command] Present if the slip could be parsed.
 * @property {"sending" | "question" | "refused"} state
 * @property {string} reason
 */

export class UnsavedSlips {
  /**
   * @param {(slip: Slip) => unknown} onConfirm
   * @param {(slip: Slip) => unknown} onEdit
   */
  constructor(onConfirm, onEdit) {
    this.onConfirm = onConfirm;
    this.onEdit = onEdit;
    /** @type {Slip[]} The latest first. */
    this.slips = loadLocal(STORAGE_KEY) ?? [];
    for (const slip of this.slips.filter(({ state }) => state === "sending"))
      this.hold(slip, "question", "The page was closed while it was being sent. Send it again?");
    this.draw();
  }

  /** The latest slip that is waiting to be confirmed. */
  get question() {
    return this.slips.find(({ state }) => state === "question");
  }

  /** The latest slip that can be put back in the form. */
  get latest() {
    return this.slips.find(({ state }) => state !== "sending");
  }

  /**
   * Adds a slip to the list, or updates its state there.
   * @param {Slip} slip
   * @param {Slip["state"]} state
   */
  hold(slip, state, reason = "") {
    Object.assign(slip, { state, reason });
    if (!this.slips.includes(slip)) this.slips.unshift(slip);
    this.draw();
  }

  /** @param {(slip: Slip) => boolean} unwanted */
  drop(unwanted) {
    this.slips = this.slips.filter((slip) => !unwanted(slip));
    this.draw();
  }

  draw() {
    saveLocal(STORAGE_KEY, this.slips.length ? this.slips : null);
    fillIfChanged(byId("unsaved"), this.slips, () => this.slips.map((slip) => this.line(slip)));
    byId("rounds-link").classList.toggle("has-slips", Boolean(this.latest));
  }

  /** @param {Slip} slip */
  line(slip) {
    const entry = asLine(slip.typed);
    if (slip.state === "sending")
      return h("li", { class: "notice sending" }, `Not saved yet (${entry}). Keep this page open.`);
    const asks = slip.state === "question";
    const heading = h("b", {}, `${asks ? "Is that right? " : ""}Not saved (${entry}). `);
    /** @type {(key: string, wanted: boolean) => false | HTMLElement} */
    const hint = (key, wanted) => wanted && h("kbd", { class: "wide-only" }, key);
    return h(
      "li",
      { class: `row ${asks ? "notice" : "problem"}` },
      h("span", { class: "grow", role: "alert" }, heading, sentence(slip.reason)),
      asks && actionButton("Yes, save it", () => this.onConfirm(slip), "little primary"),
      hint("Ctrl+Enter", slip === this.question),
      actionButton("Change it", () => this.onEdit(slip), "little"),
      hint("↑", slip === this.latest),
      actionButton("Discard", () => this.drop((other) => other === slip), "little quiet"),
    );
  }
}
