/** What all the desk's tabs share: the event as last seen, and the way to change it. */

import { call, get } from "/static/core/api.js";
import { act } from "/static/core/connection.js";
import { all, byId, fill, h, icon } from "/static/core/dom.js";
import { actionButton, listDialog } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { previewFiles } from "./file-preview.js";
import { eventPath, inTurn, isSure } from "./event-page.js";

const PATIENCE = 120_000; // pairing a large field may take a while
const UNDO_OFFER = 15_000; // after which it is in the history
const VERBS = { roster: "Enter these players", ratings: "Fill in", results: "Enter these results" };
const { dataset } = byId("page");

/** @type {[Api["RoundPlanView"]["method"], string, string][]} */
export const METHODS = JSON.parse(dataset.methods ?? "");
/** @type {[string, string][]} */
export const SYSTEMS = JSON.parse(dataset.systems ?? "");
/** @type {[string, string][]} */
export const FORMATS = JSON.parse(dataset.formats ?? "");

/** @typedef {{ action: string, [name: string]: unknown }} Command */

export class Desk {
  /** @param {Api["DeskView"]} view */
  constructor(view) {
    this.view = view;
    this.fading = 0;
    this.directs = view.role === "director";
    this.divisionId = view.divisions[0].id;
    this.tab = "";
    /** @type {Map<number, number>} The round that is open in each division. */
    this.rounds = new Map();
    /** @type {WeakMap<Element, number>} The event's version when each open dialog was filled. */
    this.dialogVersions = new WeakMap();
    this.ownVersion = 0;
    /** @type {() => Promise<void>} */
    this.draw = async () => {};
    this.drawMenus = () => {};
    this.refresh = inTurn(async () => {
      const fresh = await get(`${eventPath}/desk`);
      for (const dialog of all("dialog[open]"))
        if (!this.dialogVersions.has(dialog)) this.dialogVersions.set(dialog, this.view.version);
      this.view = fresh;
      await this.draw();
    });
  }

  /** The version of the event that the user is acting on. An open dialog shows no later change. */
  get seenVersion() {
    const [dialog] = all("dialog[open]");
    const shown = this.dialogVersions.get(dialog) ?? this.view.version;
    return Math.max(shown, this.ownVersion);
  }

  /** The address of what is open, so that reloading and going back keep it. */
  get address() {
    const query = new URLSearchParams();
    if (this.view.divisions.length > 1) query.set("division", `${this.division.id}`);
    if (this.tab === "rounds") query.set("round", `${this.round}`);
    return `${location.pathname}${`${query}` && `?${query}`}#${this.tab}`;
  }

  /** Open the division, the round and the tab that the address names. */
  readAddress() {
    const query = new URLSearchParams(location.search);
    const [division, round] = ["division", "round"].map((name) => Number(query.get(name)));
    this.divisionId = division;
    this.divisionId = this.division.id;
    if (Number.isInteger(round) && round > 0) this.rounds.set(this.divisionId, round);
    this.tab = location.hash.slice(1);
  }

  /** @param {number} id */
  async switchTo(id) {
    this.divisionId = id;
    if (this.address !== location.pathname + location.search + location.hash)
      history.pushState(null, "", this.address);
    await this.draw();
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
  async open(round, division = this.division.id) {
    this.rounds.set(division, round);
    this.tab = "rounds";
    await this.switchTo(division);
  }

  /** @param {number} round */
  roundName(round, { schedule, final } = this.division) {
    return final && round > schedule.length
      ? `game ${round - schedule.length} of the final`
      : `round ${round}`;
  }

  /**
   * @param {Command} command
   * @returns {Promise<Api["DeskActionResult"] | false>} False if it was questioned, and not confirmed.
   */
  async act(command) {
    const version = this.seenVersion;
    return this.asking((sure) => this.send({ version, ...command, sure }));
  }

  /**
   * Send a command, and leave its outcome to the caller.
   * @param {Command} command
   * @returns {Promise<Api["DeskActionResult"]>}
   */
  send(command) {
    return act(eventPath, command, PATIENCE);
  }

  /**
   * @param {"roster" | "ratings" | "results"} kind
   * @param {File} file
   */
  async upload(kind, file) {
    return previewFiles(kind, [file], VERBS[kind], ({ query, body, seen }) => {
      const path = `${eventPath}/sheets/${kind}?division=${this.division.id}&${query}`;
      return this.asking(async (sure) => {
        /** @type {Api["DeskActionResult"]} */
        const outcome = await call("POST", `${path}&sure=${sure}`, body);
        return { ...outcome, notes: outcome.notes.filter((note) => !seen.includes(note)) };
      });
    });
  }

  /** @param {(sure: boolean) => Promise<Api["DeskActionResult"]>} send */
  async asking(send) {
    let outcome = await send(false);
    if (!outcome.done) {
      if (!(await isSure(outcome.message))) return false;
      outcome = await send(true);
    }
    if (outcome.notes.length) listDialog(outcome.message, outcome.notes);
    await this.showDone(outcome);
    return outcome;
  }

  /** @param {Api["DeskActionResult"]} outcome */
  async showDone(outcome) {
    if (outcome.number === this.seenVersion + 1) this.ownVersion = outcome.number;
    this.offerUndo(outcome);
    await this.refresh().catch(() => {}); // it is done, even if the server has gone since
  }

  /** @param {number} number Of an action in the history. */
  undo(number) {
    return this.act({ action: "undo", number, version: null });
  }

  /** @param {Api["DeskActionResult"]} outcome */
  offerUndo({ message, number, is_undo: isUndo }) {
    const close = { class: "button quiet square little", "aria-label": "Dismiss" };
    fill(
      byId("last"),
      h("span", {}, sentence(message)),
      number > 0 && actionButton(isUndo ? "Redo" : "Undo", () => this.undo(number), "little"),
      h("button", { ...close, onclick: () => fill(byId("last")) }, icon("cross")),
    );
    clearTimeout(this.fading);
    this.fading = setTimeout(
      () => byId("last").matches(":hover, :focus-within") || fill(byId("last")),
      UNDO_OFFER,
    );
  }
}

/** @param {Api["EventPlayerView"]} player */
export const numbered = ({ name, number }) => `${name} (#${number})`;
