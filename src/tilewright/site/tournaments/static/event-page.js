/** What every page of an event shares: the event's id, and a live connection to it. */

import { ApiError, sleep } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";
import { byId, fill } from "/static/core/dom.js";
import { sentence } from "/static/core/format.js";

export const eventId = byId("page").dataset.event ?? "";
export const eventPath = `/events/${eventId}`;

/**
 * Listens for changes to the event, and shows any problem with the connection.
 * @param {(counts: Http.SocketMessages["/events/{event}"]) => unknown} onChange
 * @param {() => Promise<unknown>} [onNewProblem] May find out whether the user has lost access.
 */
export function followEvent(onChange, onNewProblem) {
  let lastProblem = "";
  subscribe("/events/{event}", { event: eventId }, onChange, (problem) => {
    fill(byId("trouble"), problem && sentence(problem));
    if (problem && problem !== lastProblem) onNewProblem?.().catch(() => {});
    lastProblem = problem;
  });
}

/** Waits a random time, longer in a larger event, so that phones do not all reload at once. */
export const stagger = () => sleep(Math.random() * 12 * Number(byId("page").dataset.players));

/** @type {(error: unknown) => error is ApiError} */
export const isShutOut = (error) => error instanceof ApiError && [403, 404].includes(error.status);
