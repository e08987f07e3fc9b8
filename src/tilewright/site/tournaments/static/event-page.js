/** Records and scores as players say them. */

import { ApiError } from "/static/core/api.js";
import { openDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
import { sentence, formatWins, signed } from "/static/core/format.js";

export const eventId = byId("page").dataset.event ?? "";
export const eventPath = `/events/${eventId}`;

/** @param {{ wins: number, losses: number, spread: number }} line */
export const record = ({ wins, losses, spread }) =>
  `${formatWins(wins)}–${formatWins(losses)}, ${signed(spread)}`;

/** @param {Api["EventGameView"]} game One with no opponent. */
export function alone({ kind, forfeited, scores }) {
  const what = { bye: forfeited ? "Won by forfeit" : "Bye", forfeit: "Forfeit" };
  const told = { ...what, drawn: "Tied bye", unplayed: "Not played", game: "" }[kind];
  return scores[0] ? `${told}, ${signed(scores[0])}` : told;
}

/** @param {string} text Such as "200, 250". */
export function wholeNumbers(text) {
  const parts = text.split(/[\s,;]+/).filter(Boolean);
  const odd = parts.find((part) => !/^\d{1,6}$/.test(part));
  if (odd) throw new ApiError(`${odd} is not a whole number`, 422);
  return parts.map(Number);
}

/** @param {string} trouble */
export const showTrouble = (trouble) => fill(byId("trouble"), trouble && sentence(trouble));

/** @param {KeyboardEvent} key */
export const agrees = ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey);

/**
 * Enter goes back, so that someone who is typing without looking cannot agree by accident.
 * @param {string} question
 */
export async function isSure(question) {
  const said = await openDialog("Is that right?", (answer) => [
    h("p", {}, sentence(question)),
    h(
      "div",
      {
        class: "buttons",
        onkeydown: (key) => agrees(key) && (key.preventDefault(), answer("yes")),
      },
      h("button", { class: "button", autofocus: true, onclick: () => answer("") }, "Go back"),
      h(
        "button",
        {
          class: "button primary",
          "aria-keyshortcuts": "Control+Enter",
          onclick: () => answer("yes"),
        },
        "Yes, go ahead",
      ),
    ),
    h(
      "p",
      { class: "muted small wide-only" },
      "Press ",
      h("kbd", {}, "Ctrl+Enter"),
      " to go ahead.",
    ),
  ]);
  return said === "yes";
}

/**
 * Runs the work again after any call that came while it ran, and never twice at once.
 * @param {() => Promise<unknown>} work
 */
export function inTurn(work) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  let waiting = null;
  const begin = () => ((waiting = null), work());
  return () => (waiting ??= running = running.then(begin, begin));
}
