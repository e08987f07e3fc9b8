/** The director's controls for the round clock. */

import { api } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { eventId } from "/static/tournaments/event-page.js";
import { ClockDisplay } from "./round-clock.js";

/** @typedef {Http.Body<"post", "/events/{event}/clock">} ClockCommand */

/** Sets up the controls, and returns a function that brings them up to date. */
export function clockControls() {
  const display = new ClockDisplay(byId("clock"), drawControls);
  let shownMinutes = 0;

  /** @param {ClockCommand} command */
  async function send(command) {
    await api.post("/events/{event}/clock", { event: eventId }, command);
    await display.refresh();
  }

  function isInPlay() {
    const { clock, secondsLeft: left } = display;
    return clock?.kind === "round" && left && (clock.running || left < 60 * clock.minutes);
  }

  /** Asks before a command that would lose the time of a round in play. */
  async function mayReplace() {
    const text = "The time that is left in this round will be lost.";
    return !isInPlay() || confirmDialog("Stop this round’s clock?", text, "Stop it");
  }

  /** A new round takes the length that is typed, even if nobody has pressed "Set the clock". */
  async function startRound() {
    const length = field(form("clock-length"), "minutes");
    if (!isInPlay() && length.value && Number(length.value) !== shownMinutes) {
      if (!length.reportValidity()) return;
      await send({ action: "set", minutes: Number(length.value) });
    }
    await send({ action: "start" });
  }

  /**
   * @param {Api["RoundClockView"]} clock
   * @param {boolean} isUp
   */
  function drawControls({ kind, minutes, running }, isUp) {
    if (minutes !== shownMinutes) field(form("clock-length"), "minutes").value = `${minutes}`;
    shownMinutes = minutes;
    const [isRound, isShown] = [kind === "round", kind !== "hidden"];
    const isGoing = isRound && running && !isUp;
    /** @type {(label: string, seconds: number) => HTMLElement} */
    const adjuster = (label, seconds) =>
      actionButton(label, () => send({ action: "adjust", seconds }), "", { id: `by${seconds}` });
    /** @type {(label: string, action: "reset" | "hide") => HTMLElement} */
    const stopper = (label, action) =>
      actionButton(label, async () => (await mayReplace()) && send({ action }), "quiet");
    const start = isRound && !isUp ? "Start" : "Start a round";
    // Start and Pause each keep a place, so that a double press of one cannot reach the other.
    fillIfChanged(byId("clock-buttons"), [kind, isGoing, isUp], () => [
      actionButton(start, startRound, "primary", { disabled: isGoing }),
      isRound && actionButton("Pause", () => send({ action: "pause" }), "", { disabled: !isGoing }),
      isShown && adjuster("−1 min", -60),
      isShown && adjuster("+1 min", 60),
      isShown && stopper("Reset", "reset"),
      isShown && stopper("Hide", "hide"),
    ]);
  }

  onSubmit("clock-length", async ({ minutes }) => {
    if (await mayReplace()) await send({ action: "set", minutes: Number(minutes) });
  });
  onSubmit("clock-countdown", async ({ time, message }) => {
    if (await mayReplace()) await send({ action: "count-down", seconds: until(time), message });
  });
  return display.refresh;
}

/** @param {string} time Such as "14:30". Returns the seconds until this device next shows it. */
function until(time) {
  const [hours, minutes] = time.split(":").map(Number);
  const [now, target] = [new Date(), new Date()];
  target.setHours(hours, minutes, 0, 0);
  if (target <= now) target.setDate(target.getDate() + 1);
  return (target.getTime() - now.getTime()) / 1000;
}
