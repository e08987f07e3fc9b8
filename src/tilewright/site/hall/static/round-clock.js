/** Shows an event's round clock. The site says what time is left, so this device's date is unused. */

import { api } from "/static/core/api.js";
import { fill, h } from "/static/core/dom.js";
import { formatClock } from "/static/core/format.js";
import { coalesce } from "/static/tournaments/controls.js";
import { eventId } from "/static/tournaments/event-page.js";

const TICK_MS = 100;
const RECHECK_MS = 60_000; // a device's timer drifts, and stops while it sleeps
const LAST_SECONDS = 300; // the end of a round, which is shown in another colour

export class ClockDisplay {
  /**
   * @param {HTMLElement} element
   * @param {(clock: Api["RoundClockView"], isUp: boolean) => void} [onChange]
   */
  constructor(element, onChange) {
    this.element = element;
    this.onChange = onChange;
    /** @type {Api["RoundClockView"] | null} */
    this.clock = null;
    this.readAt = 0; // when the site read the clock, by `performance.now()`
    this.shown = "";
    this.otherChanges = NaN;
    this.refresh = coalesce(async () => {
      const asked = performance.now();
      this.clock = await api.get("/events/{event}/clock", { event: eventId });
      this.readAt = (asked + performance.now()) / 2;
      this.shown = "";
      this.draw();
    });
    const recheck = () =>
      document.hidden || (this.clock?.running && this.refresh().catch(() => {}));
    document.addEventListener("visibilitychange", recheck);
    setInterval(recheck, RECHECK_MS);
    setInterval(() => this.draw(), TICK_MS);
  }

  /**
   * Reads the clock again, unless the event's only changes are to its results or pictures.
   * @param {Http.SocketMessages["/events/{event}"]} counts
   * @param {() => Promise<unknown>} [wait] Delays the request.
   */
  async follow({ revision, version, attachments }, wait) {
    const otherChanges = revision - version - attachments;
    if (otherChanges === this.otherChanges) return;
    this.otherChanges = otherChanges;
    await wait?.();
    await this.refresh().catch(() => (this.otherChanges = NaN)); // the next message tries again
  }

  get secondsLeft() {
    if (!this.clock) return 0;
    const passed = this.clock.running ? (performance.now() - this.readAt) / 1000 : 0;
    return Math.max(Math.ceil(this.clock.seconds_left - passed), 0);
  }

  draw() {
    const { clock, element, secondsLeft: left } = this;
    if (!clock || this.shown === `${left}`) return;
    this.shown = `${left}`;
    element.hidden = clock.kind === "hidden";
    element.classList.toggle("is-up", !left);
    element.classList.toggle("is-stopped", !clock.running);
    element.classList.toggle("is-ending", clock.kind === "round" && left <= LAST_SECONDS);
    fill(element, h("span", {}, caption(clock, left)), h("b", {}, formatSeconds(left)));
    this.onChange?.(clock, !left);
  }
}

/**
 * @param {Api["RoundClockView"]} clock
 * @param {number} left
 */
function caption({ kind, message, minutes, running }, left) {
  if (kind === "countdown") return message || (left ? "Next round in" : "Time to start");
  if (!left) return "Time is up";
  if (running) return "Time left";
  return left === 60 * minutes ? "Ready to start" : "Paused";
}

/** @param {number} seconds */
function formatSeconds(seconds) {
  const [hours, rest] = [Math.floor(seconds / 3600), formatClock(1000 * (seconds % 3600))];
  return hours ? `${hours}:${rest.padStart(5, "0")}` : rest;
}
