/** Describes the people of a rating list in enough detail to tell two of them apart. */

import { formatDate, pluralize } from "/static/core/format.js";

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

/** @param {Api["AppearanceView"]} appearance */
export const eventName = ({ event_name: name, date }) =>
  date ? `${name} (${formatDate(date)})` : name;
