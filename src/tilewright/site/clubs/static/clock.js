/**
 * A game clock. It keeps the moment at which a turn began, and no count of ticks, so it is right
 * after the page has slept or been loaded again.
 */

import { saveLocal, loadLocal } from "/static/core/storage.js";

const KEPT = "game-clock";
const PENALTY = 10; // for each minute of overtime that has been started

export class Clock {
  minutes = 25;
  /** Milliseconds, as they were at `since`. */
  left = [0, 0];
  /** @type {number | null} */
  toMove = null;
  /** @type {number | null} Null while it is stopped. */
  since = null;

  constructor() {
    const kept = loadLocal(KEPT);
    if (kept?.left?.length === 2) Object.assign(this, kept);
    else this.newGame(this.minutes);
  }

  /** @param {number} minutes */
  newGame(minutes) {
    this.#become({
      minutes,
      left: [minutes * 60_000, minutes * 60_000],
      toMove: null,
      since: null,
    });
  }

  /** @param {number} seat */
  timeLeft(seat) {
    const isRunning = seat === this.toMove && this.since !== null;
    return this.left[seat] - (isRunning ? Math.max(Date.now() - (this.since ?? 0), 0) : 0);
  }

  /** @param {number} seat Whole seconds, as a tournament clock shows: 0:00 is not yet over. */
  seconds(seat) {
    return Math.ceil(this.timeLeft(seat) / 1000) || 0;
  }

  /** @param {number} seat */
  penalty(seat) {
    return PENALTY * Math.ceil(Math.max(-this.seconds(seat), 0) / 60);
  }

  /**
   * A player's own side starts their opponent's time. A clock that was stopped ignores every touch.
   * @param {number} seat
   */
  press(seat) {
    if (this.toMove === null || (seat === this.toMove && this.since !== null))
      this.#become({ toMove: 1 - seat, since: Date.now() });
  }

  stop() {
    this.#become({ since: null });
  }

  resume() {
    this.#become({ since: Date.now() });
  }

  /** @param {number[]} left */
  set(left) {
    this.#become({ left, since: null });
  }

  /** @param {Partial<Clock>} change */
  #become(change) {
    Object.assign(this, { left: [this.timeLeft(0), this.timeLeft(1)] }, change);
    saveLocal(KEPT, this);
  }
}
