/** Helpers for a page's forms. Scripts submit them, so a refused form keeps what was typed. */

import { byId, find, h } from "./dom.js";
import { toast, whileBusy } from "./notices.js";

/** @typedef {(values: Record<string, string>, form: HTMLFormElement) => unknown} SubmitHandler */

/** @param {string} id */
export const form = (id) => find(`#${id}`, HTMLFormElement);

/**
 * @param {HTMLElement} within
 * @param {string} name
 */
export const field = (within, name) =>
  /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, HTMLElement, within));

/** @param {HTMLFormElement} source */
export function formValues(source) {
  return Object.fromEntries([...new FormData(source)].map(([name, value]) => [name, `${value}`]));
}

/**
 * Calls `work` when a form is submitted, and shows any API error.
 * @param {string | HTMLFormElement} target The form, or its id.
 * @param {SubmitHandler} work
 * @param {Element} [place] Where to show the error. The default is the form's first `.problem`.
 */
export function onSubmit(target, work, place) {
  const element = typeof target === "string" ? form(target) : target;
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const problem = place ?? element.querySelector(".problem");
    whileBusy(element, () => work(formValues(element), element), problem);
  });
}

/**
 * @param {string} id
 * @param {() => unknown} work
 * @param {Element | null} [place] Where to show an API error. The default is a toast.
 */
export function onClick(id, work, place) {
  byId(id).addEventListener("click", () => whileBusy(byId(id), work, place));
}

/** @param {(string | string[])[]} options Values, or pairs of a value and its text. */
export function toOptions(options) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return pairs.map(([value, text]) => h("option", { value }, text));
}

/** @type {(list: HTMLElement, options: (string | string[])[]) => void} */
export const addOptions = (list, options) => list.append(...toOptions(options));

/**
 * Copies a field's text. The Clipboard API needs HTTPS, so on a club's network this falls back.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyToClipboard(input) {
  input.select();
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(copied || document.execCommand("copy") ? "Copied." : "Selected. Copy it from the field.");
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {() => unknown} work
 * @param {number} milliseconds
 */
export function debounce(work, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}
