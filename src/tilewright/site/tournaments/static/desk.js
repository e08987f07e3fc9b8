/** The state that all the desk's tabs share, and the methods that send changes to the server. */

import { api, guestApi, requestId } from "/static/core/api.js";
import { retryUntilAnswered } from "/static/core/connection.js";
import { all, byId, fill } from "/static/core/dom.js";
import { actionButton, listDialog } from "/static/core/fields.js";
import { coalesce, confirmAction, showLastAction } from "./controls.js";
import { eventId } from "./event-page.js";
import { previewFiles } from "./file-preview.js";

const TIMEOUT = 120_000; // pairing a large field may take a while
const UNDO_SHOWN = 15_000; // milliseconds for which the Undo button shows
const VERBS = { roster: "Enter these players", ratings: "Fill in", results: "Enter these results" };

/** @typedef {Http.Body<"post", "/events/{event}/actions">} Command */

export class Desk {
  /** @param {Api["DeskView"]} view */
  constructor(view) {
    this.view = view;
    this.undoTimer = 0;
    this.isDirector = view.role === "director";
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
    this.refresh = coalesce(async () => {
      const fresh = await api.get("/events/{event}/desk", { event: eventId });
      for (const dialog of all("dialog[open]"))
        if (!this.dialogVersions.has(dialog)) this.dialogVersions.set(dialog, this.view.version);
      this.view = fresh;
      await this.draw();
    });
  }

  /** The event's version as the user last saw it. An open dialog hides any later change. */
  get seenVersion() {
    const [dialog] = all("dialog[open]");
    const shown = this.dialogVersions.get(dialog) ?? this.view.version;
    return Math.max(shown, this.ownVersion);
  }

  /** The URL of the open division, round and tab, so that Reload and Back keep them. */
  get address() {
    const query = new URLSearchParams();
    if (this.view.divisions.length > 1) query.set("division", `${this.division.id}`);
    if (this.tab === "rounds") query.set("round", `${this.round}`);
    return `${location.pathname}${`${query}` && `?${query}`}#${this.tab}`;
  }

  /** Selects the division, the round and the tab that the URL names. */
  readAddress() {
    const query = new URLSearchParams(location.search);
    const [division, round] = ["division", "round"].map((name) => Number(query.get(name)));
    this.divisionId = division;
    this.divisionId = this.division.id; // the first division, if the URL names none that exists
    if (Number.isInteger(round) && round > 0) this.rounds.set(this.divisionId, round);
    this.tab = location.hash.slice(1);
  }

  /** @param {number} id */
  async openDivision(id) {
    this.divisionId = id;
    if (this.address !== location.pathname + location.search + location.hash)
      history.pushState(null, "", this.address);
    await this.draw();
  }

  get division() {
    return this.view.divisions.find(({ id }) => id === this.divisionId) ?? this.view.divisions[0];
  }

  /** The open round. It never advances by itself, or a slip could go into the wrong round. */
  get round() {
    const { id, in_play: inPlay, last_paired: paired, schedule, final } = this.division;
    if (!this.rounds.has(id)) this.rounds.set(id, Math.max(Math.min(inPlay, paired), 1));
    return Math.min(this.rounds.get(id) ?? 1, Math.max(schedule.length + final, paired, 1));
  }

  /** @param {number} round */
  async openRound(round, division = this.division.id) {
    this.rounds.set(division, round);
    this.tab = "rounds";
    await this.openDivision(division);
  }

  /** @param {number} round */
  roundName(round, { schedule, final } = this.division) {
    return final && round > schedule.length
      ? `game ${round - schedule.length} of the final`
      : `round ${round}`;
  }

  /**
   * Sends a command and shows the result. Returns false if the user declined to confirm it.
   * @param {Command} command
   */
  async run(command) {
    const version = this.seenVersion;
    return this.runConfirmed((sure) => this.send({ version, ...command, sure }));
  }

  /**
   * Sends a command, retrying if the server is unreachable, and returns the server's answer.
   * @param {Command} command
   */
  send(command) {
    const body = { ...command, request_id: requestId() };
    return retryUntilAnswered(
      (signal) => guestApi.post("/events/{event}/actions", { event: eventId }, body, signal),
      TIMEOUT,
    );
  }

  /**
   * Previews a spreadsheet, and stores it once the user approves.
   * @param {"roster" | "ratings" | "results"} kind
   * @param {File} file
   */
  async upload(kind, file) {
    return previewFiles(kind, [file], VERBS[kind], ({ params, body, withoutSeen }) => {
      const target = { event: eventId, kind, name: file.name, division: this.division.id };
      return this.runConfirmed(async (sure) => {
        const query = { ...params, ...target, sure };
        const result = await api.post("/events/{event}/sheets/{kind}", query, body);
        return { ...result, notes: withoutSeen(result.notes) };
      });
    });
  }

  /**
   * Calls `send`. If the server questions the change, asks the user and calls it again.
   * @param {(sure: boolean) => Promise<Api["DeskActionResult"]>} send
   */
  async runConfirmed(send) {
    let result = await send(false);
    if (!result.done) {
      if (!(await confirmAction(result.message))) return false;
      result = await send(true);
    }
    if (result.notes.length) listDialog(result.message, result.notes);
    await this.showResult(result);
    return result;
  }

  /** @param {Api["DeskActionResult"]} result */
  async showResult(result) {
    if (result.number === this.seenVersion + 1) this.ownVersion = result.number;
    this.offerUndo(result);
    await this.refresh().catch(() => {}); // the change is saved, even if this refresh fails
  }

  /** @type {(division: number, rounds: number) => Promise<Api["RoundPlanView"][]>} */
  proposeSchedule(division, rounds) {
    const params = { event: eventId, division, rounds };
    return api.get("/events/{event}/divisions/{division}/proposal/{rounds}", params);
  }

  /** @param {number} number The action's number in the history. */
  undo(number) {
    return this.run({ action: "undo", number, version: null });
  }

  /** @param {Api["DeskActionResult"]} result */
  offerUndo({ message, number, is_undo: isUndo }) {
    const undo = () => this.undo(number);
    showLastAction(message, number > 0 && actionButton(isUndo ? "Redo" : "Undo", undo, "little"));
    clearTimeout(this.undoTimer);
    const hide = () => byId("last").matches(":hover, :focus-within") || fill(byId("last"));
    this.undoTimer = setTimeout(hide, UNDO_SHOWN);
  }
}
