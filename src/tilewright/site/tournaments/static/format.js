/** Formats players, records and byes, and parses lists of numbers. */

import { ApiError } from "/static/core/api.js";
import { formatWins, pluralize, signed } from "/static/core/format.js";

/** @param {{ wins: number, losses: number, spread: number }} record */
export const formatRecord = ({ wins, losses, spread }) =>
  `${formatWins(wins)}–${formatWins(losses)}, ${signed(spread)}`;

/** @param {Api["EventPlayerView"]} player */
export const nameAndNumber = ({ name, number }) => `${name} (#${number})`;

/** @param {Api["EventGameView"]} game A bye, a forfeit or another game with no opponent. */
export function describeBye({ kind, forfeited, scores }) {
  const labels = { bye: forfeited ? "Won by forfeit" : "Bye", forfeit: "Forfeit" };
  const label = { ...labels, drawn: "Tied bye", unplayed: "Not played", game: "" }[kind];
  return scores[0] ? `${label}, ${signed(scores[0])}` : label;
}

/** @param {string} text Such as "200, 250". */
export function parseIntegers(text) {
  const parts = text.split(/[\s,;]+/).filter(Boolean);
  const bad = parts.find((part) => !/^\d{1,6}$/.test(part));
  if (bad) throw new ApiError(`“${bad}” is not a whole number`, 422);
  return parts.map(Number);
}

/** @param {Api["RatedPersonView"]} person */
export const summarisePerson = ({ rating, membership, events, last_event: last, start }) =>
  [
    rating === null ? "unrated" : `rated ${rating}`,
    membership && `number ${membership}`,
    events === 1 && `played in ${last}`,
    events > 1 && `played in ${pluralize(events, "event")}, most recently ${last}`,
    !events && start && "from the starting ratings",
  ]
    .filter(Boolean)
    .join(", ");
