/** Describing the people of a rating list well enough to tell two of them apart. */

import { pluralize, formatDate } from "/static/core/format.js";

/** @param {Api["RatedPersonView"]} person */
export const summary = ({ rating, membership, events, last_event: last, start }) =>
  [
    rating === null ? "unrated" : `rated ${rating}`,
    membership && `number ${membership}`,
    events === 1 && `played in ${last}`,
    events > 1 && `played in ${pluralize(events, "event")}, most recently ${last}`,
    !events && start && "from the starting ratings",
  ]
    .filter(Boolean)
    .join(", ");

/** @param {Api["AppearanceView"]} appearance */
export const eventName = ({ event_name: name, date }) =>
  date ? `${name} (${formatDate(date)})` : name;
