/** Shows toasts and errors, and makes announcements to screen readers. */

import { ApiError } from "./api.js";
import { byId, fill, h, problemNote } from "./dom.js";
import { sentence } from "./format.js";

/** @param {string} text */
export function toast(text) {
  const shown = h("p", { class: "toast" }, text);
  fill(byId("toasts"), shown);
  setTimeout(() => shown.remove(), 3000 + 40 * text.length);
}

export const clearToast = () => fill(byId("toasts"));

/** @param {string} text Announced to a screen reader, and not shown. */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(h("p", {}, text));
  while (spoken.children.length > 4) spoken.firstElementChild?.remove();
}

/**
 * Runs `work`, and shows the message of any ApiError that it throws. Returns whether it succeeded.
 * @param {() => unknown} work
 * @param {Element | null} [place] Where to show the error. The default is a toast.
 */
export async function reportErrors(work, place) {
  if (place?.matches(".problem")) fill(place);
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    if (!(error instanceof ApiError)) throw error;
    const text = sentence(error.message);
    if (!place) toast(text);
    else if (place.matches(".problem")) fill(place, text);
    else fill(place, problemNote(text));
    return false;
  }
}

/**
 * Runs `work` as `reportErrors` does, and ignores further presses of the control until it ends.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 * @param {Element | null} [place]
 */
export async function whileBusy(control, work, place) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await reportErrors(work, place);
  } finally {
    control.ariaBusy = null;
  }
}
