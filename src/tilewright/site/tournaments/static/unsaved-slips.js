/**
 * Slips that are not saved: on their way, refused, questioned or unfinished. They wait in a list,
 * which never takes the keyboard away from the next slip.
 */

import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { sentence } from "/static/core/format.js";
import { asLine } from "./slip-parser.js";
import { eventId } from "./event-page.js";

const NAME = `event ${eventId} slips`;

/**
 * @typedef {object} Slip
 * @property {import("./slip-parser.js").Typed} typed
 * @property {import("./slip-parser.js").Target | null} target
 * @property {boolean} correcting
 * @property {Api["ScoreCommand"]} [command] If it could be read.
 * @property {"sending" | "question" | "refused"} state
 * @property {string} reason
 */

export class UnsavedSlips {
  /**
   * @param {(slip: Slip) => unknown} agree
   * @param {(slip: Slip) => unknown} change
   */
  constructor(agree, change) {
    this.agree = agree;
    this.change = change;
    /** @type {Slip[]} The latest first. */
    this.slips = loadLocal(NAME) ?? [];
    for (const slip of this.slips.filter(({ state }) => state === "sending"))
      this.hold(slip, "question", "The page was closed while it was being sent. Send it again?");
    this.draw();
  }

  /** The latest that is waiting for an answer. */
  get question() {
    return this.slips.find(({ state }) => state === "question");
  }

  /** The latest that can be taken back into the form. */
  get latest() {
    return this.slips.find(({ state }) => state !== "sending");
  }

  /**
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
    saveLocal(NAME, this.slips.length ? this.slips : null);
    fillIfChanged(byId("unsaved"), this.slips, () => this.slips.map((slip) => this.line(slip)));
    byId("rounds-link").classList.toggle("has-slips", Boolean(this.latest));
  }

  /** @param {Slip} slip */
  line(slip) {
    const entry = asLine(slip.typed);
    if (slip.state === "sending")
      return h("li", { class: "notice sending" }, `Not saved yet (${entry}). Keep this page open.`);
    const asks = slip.state === "question";
    /** @type {(key: string, wanted: boolean) => false | HTMLElement} */
    const hint = (key, wanted) => wanted && h("kbd", { class: "wide-only" }, key);
    return h(
      "li",
      { class: `row ${asks ? "notice" : "problem"}` },
      h(
        "span",
        { class: "grow", role: "alert" },
        h("b", {}, asks ? `Is that right? Not saved (${entry}). ` : `Not saved (${entry}). `),
        sentence(slip.reason),
      ),
      asks && actionButton("Yes, save it", () => this.agree(slip), "little primary"),
      hint("Ctrl+Enter", slip === this.question),
      actionButton("Change it", () => this.change(slip), "little"),
      hint("↑", slip === this.latest),
      actionButton("Discard", () => this.drop((one) => one === slip), "little quiet"),
    );
  }
}
