/** Small controls that the desk, the players' page and the rating lists share. */

import { openDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
import { iconButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";

/** @param {KeyboardEvent} key */
export const isConfirmKey = ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey);

/**
 * Asks whether to go ahead. Plain Enter means no, so that a fast typist cannot agree by accident.
 * @param {string} question
 */
export async function confirmAction(question) {
  const choice = await openDialog("Is that right?", (answer) => {
    const agree = () => answer("yes");
    const yes = { class: "button primary", onclick: agree, "aria-keyshortcuts": "Control+Enter" };
    /** @param {KeyboardEvent} key */
    const onkeydown = (key) => isConfirmKey(key) && (key.preventDefault(), agree());
    const shortcut = h("kbd", {}, "Ctrl+Enter");
    const no = { class: "button", autofocus: true, onclick: () => answer("") };
    const buttons = [h("button", no, "Go back"), h("button", yes, "Yes, go ahead")];
    return [
      h("p", {}, sentence(question)),
      h("div", { class: "buttons", onkeydown }, buttons),
      h("p", { class: "muted small wide-only" }, "Press ", shortcut, " to go ahead."),
    ];
  });
  return choice === "yes";
}

/**
 * Updates elements by their ids. A falsy value hides the element, and text replaces its content.
 * @param {Record<string, string | number | boolean>} values
 */
export function showById(values) {
  for (const [id, value] of Object.entries(values)) {
    byId(id).hidden = !value;
    if (typeof value === "string") fill(byId(id), value);
  }
}

/**
 * Shows what was just done in the corner of the page.
 * @param {string} message
 * @param {import("/static/core/dom.js").Child} undoButton
 */
export function showLastAction(message, undoButton) {
  const dismiss = iconButton("cross", "Dismiss", () => fill(byId("last")));
  fill(byId("last"), h("span", {}, sentence(message)), undoButton, dismiss);
}

/**
 * Wraps `work` so that runs never overlap. All calls made during a run cause one further run.
 * @param {() => Promise<unknown>} work
 */
export function coalesce(work) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  let waiting = null;
  const begin = () => ((waiting = null), work());
  return () => (waiting ??= running = running.then(begin, begin));
}
