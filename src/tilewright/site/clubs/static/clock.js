/**
 * A game clock. It stores the moment at which a turn began and does not count ticks, so it stays
 * right after the page has slept or been reloaded.
 */

import { saveLocal, loadLocal } from "/static/core/storage.js";

const STORAGE_KEY = "game-clock";
const PENALTY = 10; // for each minute of overtime that has been started

export class Clock {
  minutes = 25;
  /** Each player's milliseconds left, as at the moment `since`. */
  left = [0, 0];
  /** @type {number | null} */
  toMove = null;
  /** @type {number | null} When the running time began, or null if it is stopped. */
  since = null;

  constructor() {
    const kept = loadLocal(STORAGE_KEY);
    if (kept?.left?.length === 2) Object.assign(this, kept);
    else this.newGame(this.minutes);
  }

  /** @param {number} minutes */
  newGame(minutes) {
    const time = minutes * 60_000;
    this.#update({ minutes, left: [time, time], toMove: null, since: null });
  }

  /** @param {number} seat */
  timeLeft(seat) {
    const isRunning = seat === this.toMove && this.since !== null;
    return this.left[seat] - (isRunning ? Math.max(Date.now() - (this.since ?? 0), 0) : 0);
  }

  /**
   * Rounds up to whole seconds, so that 0:00 is not yet overtime.
   * @param {number} seat
   */
  seconds(seat) {
    return Math.ceil(this.timeLeft(seat) / 1000) || 0;
  }

  /** @param {number} seat */
  penalty(seat) {
    return PENALTY * Math.ceil(Math.max(-this.seconds(seat), 0) / 60);
  }

  /**
   * Handles a tap on a player's side, which starts their opponent's time unless the clock is stopped.
   * @param {number} seat
   */
  press(seat) {
    if (this.toMove === null || (seat === this.toMove && this.since !== null))
      this.#update({ toMove: 1 - seat, since: Date.now() });
  }

  stop() {
    this.#update({ since: null });
  }

  resume() {
    this.#update({ since: Date.now() });
  }

  /** @param {number[]} left */
  set(left) {
    this.#update({ left, since: null });
  }

  /** @param {Partial<Clock>} change */
  #update(change) {
    Object.assign(this, { left: [this.timeLeft(0), this.timeLeft(1)] }, change);
    saveLocal(STORAGE_KEY, this);
  }
}
