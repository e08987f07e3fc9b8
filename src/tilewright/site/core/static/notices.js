/** Telling the user what happened, by eye and by ear. */

import { ApiError } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { sentence } from "./format.js";

/** @param {string} text */
export function toast(text) {
  const shown = h("p", { class: "toast" }, text);
  fill(byId("toasts"), shown);
  setTimeout(() => shown.remove(), 3000 + 40 * text.length);
}

/**
 * For a screen reader alone.
 * @param {string} text
 */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(h("p", {}, text));
  while (spoken.children.length > 4) spoken.firstElementChild?.remove();
}

/**
 * Do something that the server may refuse, and say why if it does.
 * @param {() => unknown} work
 * @param {Element | null} [place] For the refusal, which otherwise floats over the page.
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
    else
      fill(
        place,
        place.matches(".problem") ? text : h("p", { class: "problem", role: "alert" }, text),
      );
    return false;
  }
}

/**
 * Like `reportErrors`, but a second press does nothing until the first is answered.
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
