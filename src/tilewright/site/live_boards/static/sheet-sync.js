/** Keeps a live score sheet and the server's copy of it the same, through lost connections. */

import { api, ApiError, sleep } from "/static/core/api.js";
import { retryUntilAnswered } from "/static/core/connection.js";
import { loadLocal, saveLocal } from "/static/core/storage.js";
import { coalesce } from "/static/tournaments/controls.js";
import { place } from "./address.js";

const [TIMEOUT_MS, RETRY_MS] = [20_000, 2000];
// A game that has been unpaired is not found, but may well be paired again.
const PASSING_FAULTS = [0, 404, 429, 500, 502, 503, 504];
export const sheetParams = { event: place.event, game: place.board, key: place.key };

/** @typedef {Omit<Api["LiveSheetUpdate"], "version">} Sheet */

export class SheetSync {
  /** @type {Sheet | null} What is still to be stored. The browser keeps it meanwhile. */
  unsaved = null;
  storageKey = `live sheet ${place.event} ${place.board}`;
  /** Why the last attempt to store it failed. */
  problem = "";
  onChange = () => {};
  onStored = () => {};
  /** @type {(sheet: Sheet) => void} Called when the editor must show other rows. */
  onReplace = () => {};
  /** @type {(own: Sheet, theirs: Sheet) => Promise<boolean>} Asks which of two to keep. */
  keepsOwn = async () => false;

  /** @param {Api["LiveSheetView"]} stored */
  constructor(stored) {
    this.stored = stored;
    this.version = stored.version;
    /** @type {Api["LiveSheetUpdate"] | null} */
    const draft = loadLocal(this.storageKey);
    if (draft) [this.version, this.unsaved] = [draft.version, contentOf(draft)];
    this.flush = coalesce(() => this.sendAll());
  }

  /** @param {Sheet} sheet */
  save(sheet) {
    if (!this.unsaved && isSameSheet(sheet, this.stored)) return;
    this.setUnsaved(sheet);
    this.flush();
  }

  /** @param {Sheet | null} sheet */
  setUnsaved(sheet) {
    this.unsaved = sheet;
    saveLocal(this.storageKey, sheet && { ...sheet, version: this.version });
    this.onChange();
  }

  async sendAll() {
    for (let sheet; (sheet = this.unsaved);) {
      try {
        await this.send(sheet);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.problem = error.message;
        this.onChange();
        if (!PASSING_FAULTS.includes(error.status)) return;
        await sleep(RETRY_MS);
      }
    }
  }

  /** @param {Sheet} sheet */
  async send(sheet) {
    const body = { ...sheet, version: this.version };
    try {
      this.stored = await retryUntilAnswered(
        (signal) => api.put("/live/{event}/sheets/{game}", sheetParams, body, signal),
        TIMEOUT_MS,
      );
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      this.stored = await api.get("/live/{event}/sheets/{game}", sheetParams);
      const isKept = await this.keepsOwn(this.unsaved ?? sheet, this.stored);
      this.version = this.stored.version;
      if (!isKept) this.onReplace(this.stored);
      return this.setUnsaved(isKept ? this.unsaved : null);
    }
    [this.version, this.problem] = [this.stored.version, ""];
    this.setUnsaved(this.unsaved === sheet ? null : this.unsaved);
    this.onStored();
  }

  /**
   * Takes in what another device has changed, unless this one has changes of its own.
   * @param {() => boolean} isUntouched Whether the editor still shows only what is stored.
   */
  async catchUp(isUntouched) {
    await this.flush();
    const latest = await api.get("/live/{event}/sheets/{game}", sheetParams);
    const isNewer = latest.version > this.version && !this.unsaved && isUntouched();
    this.stored = isNewer ? latest : { ...this.stored, game: latest.game };
    if (isNewer) ((this.version = latest.version), this.onReplace(latest));
    this.onChange();
  }
}

/** @type {(sheet: Sheet) => Sheet} */
const contentOf = ({ first, rows }) => ({ first, rows });

/** @type {(one: Sheet, other: Sheet) => boolean} */
export function isSameSheet(one, other) {
  const fields = ["first", "rows", "move", "rack", "score", "total", "seat", "note"];
  /** @param {Sheet} sheet */
  const text = (sheet) => JSON.stringify(sheet, fields).replace(/\s/g, "");
  return text(one) === text(other);
}
