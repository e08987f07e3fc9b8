/** Shows and sets the breaks between an event's sessions. */

import { h } from "/static/core/dom.js";
import { formDialog, textField } from "/static/core/fields.js";
import { parseIntegers } from "./format.js";

const ABOUT =
  "The round after a break is always paired from the latest standings. Within a session, a proposed schedule pairs from those of two rounds before, so that nobody waits for the slowest game.";

/** @param {string} value */
export const breaksField = (value) =>
  textField("session_breaks", "Breaks after rounds", value, {
    hint: "Such as 4, 8, for lunch or overnight",
    maxlength: 2000,
    placeholder: "None",
  });

/**
 * Returns the rounds that a break follows, in order, from `first` up to but not including `last`.
 * @param {import("./desk.js").Desk} desk
 * @param {number} first
 * @param {number} last
 */
export const breaksWithin = (desk, first, last) =>
  [...new Set(desk.view.settings.session_breaks)]
    .filter((round) => first <= round && round < last)
    .toSorted((a, b) => a - b);

/**
 * Describes the sessions of a schedule, as in "Sessions: rounds 1–4, 5–8 and 9–12."
 * @param {import("./desk.js").Desk} desk
 * @param {number} rounds 0 if the number of rounds is not known yet.
 */
export function describeSessions(desk, rounds) {
  const breaks = breaksWithin(desk, 1, rounds || Infinity);
  if (!breaks.length) return "There are no breaks between sessions.";
  const spans = [0, ...breaks].map((before, n) => {
    const [first, last] = [before + 1, breaks[n] ?? rounds];
    return !last ? `${first} onward` : last > first ? `${first}–${last}` : `${first}`;
  });
  return `Sessions: rounds ${spans.slice(0, -1).join(", ")} and ${spans.at(-1)}.`;
}

/** @param {import("./desk.js").Desk} desk */
export function setBreaks(desk) {
  const { settings, version } = desk.view;
  const content = [
    breaksField(settings.session_breaks.join(", ")),
    h("p", { class: "muted" }, ABOUT),
  ];
  return formDialog("Breaks between sessions", content, "Save", (typed) =>
    desk.run({ action: "settings", version, session_breaks: parseIntegers(typed.session_breaks) }),
  );
}
