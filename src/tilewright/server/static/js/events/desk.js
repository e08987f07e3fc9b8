/** What all the desk's tabs share: the event as last seen, and the way to change it. */

import { call, get } from "../lib/api.js";
import { act } from "../lib/connection.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { action, tell } from "../lib/fields.js";
import { sentence } from "../lib/words.js";
import { previewFiles } from "./file-preview.js";
import { eventPath, inTurn, isSure } from "./words.js";

const PATIENCE = 120_000; // pairing a large field may take a while
const UNDO_OFFER = 15_000; // after which it is in the history
const VERBS = { roster: "Enter these players", ratings: "Fill in", results: "Enter these results" };
const { dataset } = byId("page");

/** @type {[Api["RoundPlan"]["method"], string, string][]} */
export const METHODS = JSON.parse(dataset.methods ?? "");
/** @type {[string, string][]} */
export const SYSTEMS = JSON.parse(dataset.systems ?? "");
/** @type {[string, string][]} */
export const FORMATS = JSON.parse(dataset.formats ?? "");

export class Desk {
  /** @param {Api["DeskView"]} view */
  constructor(view) {
    this.view = view;
    this.fading = 0;
    this.directs = view.role === "director";
    this.divisionId = view.divisions[0].id;
    /** @type {Map<number, number>} The round that is open in each division. */
    this.rounds = new Map();
    /** @type {() => Promise<void>} */
    this.draw = async () => {};
    this.refresh = inTurn(async () => {
      this.view = await get(`${eventPath}/desk`);
      await this.draw();
    });
  }

  get division() {
    return this.view.divisions.find(({ id }) => id === this.divisionId) ?? this.view.divisions[0];
  }

  /** It never moves by itself, or a slip could go into the wrong round. */
  get round() {
    const { id, in_play: inPlay, last_paired: paired, schedule, final } = this.division;
    if (!this.rounds.has(id)) this.rounds.set(id, Math.max(Math.min(inPlay, paired), 1));
    return Math.min(this.rounds.get(id) ?? 1, Math.max(schedule.length + final, paired, 1));
  }

  /** @param {number} round */
  async open(round) {
    this.rounds.set(this.division.id, round);
    location.hash = "rounds";
    await this.draw();
  }

  /** @param {number} round */
  roundName(round) {
    const { schedule, final } = this.division;
    return final && round > schedule.length
      ? `game ${round - schedule.length} of the final`
      : `round ${round}`;
  }

  /**
   * @param {{ action: string, [name: string]: unknown }} command
   * @returns {Promise<Api["Outcome"] | false>} False if it was questioned, and not confirmed.
   */
  async act(command) {
    return this.asking((sure) => act(eventPath, { ...command, sure }, PATIENCE));
  }

  /**
   * @param {"roster" | "ratings" | "results"} kind
   * @param {File} file
   */
  async upload(kind, file) {
    return previewFiles(kind, [file], VERBS[kind], ({ query, body, seen }) => {
      const path = `${eventPath}/sheets/${kind}?division=${this.division.id}&${query}`;
      return this.asking(async (sure) => {
        /** @type {Api["Outcome"]} */
        const outcome = await call("POST", `${path}&sure=${sure}`, body);
        return { ...outcome, notes: outcome.notes.filter((note) => !seen.includes(note)) };
      });
    });
  }

  /** @param {(sure: boolean) => Promise<Api["Outcome"]>} send */
  async asking(send) {
    let outcome = await send(false);
    if (!outcome.done) {
      if (!(await isSure(outcome.message))) return false;
      outcome = await send(true);
    }
    this.offerUndo(outcome);
    if (outcome.notes.length) tell(outcome.message, outcome.notes);
    await this.refresh().catch(() => {}); // it is done, even if the server has gone since
    return outcome;
  }

  /** @param {Api["Outcome"]} outcome */
  offerUndo({ message, number }) {
    const close = { class: "button quiet square little", "aria-label": "Dismiss" };
    const verb = message.startsWith("Undid") ? "Redo" : "Undo";
    fill(
      byId("last"),
      h("span", {}, sentence(message)),
      number > 0 && action(verb, () => this.act({ action: "undo", number }), "little"),
      h("button", { ...close, onclick: () => fill(byId("last")) }, icon("cross")),
    );
    clearTimeout(this.fading);
    this.fading = setTimeout(
      () => byId("last").matches(":hover, :focus-within") || fill(byId("last")),
      UNDO_OFFER,
    );
  }
}

/** @param {Api["Entrant"]} player */
export const numbered = ({ name, number }) => `${name} (#${number})`;
