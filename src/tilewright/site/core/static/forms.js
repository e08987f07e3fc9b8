/** Forms that are sent by script, and so keep their typing when they are refused. */

import { byId, find, h } from "./dom.js";
import { toast, whileBusy } from "./notices.js";

/** @param {string} id */
export const form = (id) => find(`#${id}`, HTMLFormElement);

/**
 * @param {HTMLElement} within
 * @param {string} name
 */
export const field = (within, name) =>
  /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, HTMLElement, within));

/** @param {HTMLFormElement} of */
export function formValues(of) {
  return Object.fromEntries([...new FormData(of)].map(([name, value]) => [name, `${value}`]));
}

/**
 * @param {string} id
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} work
 */
export function onSubmit(id, work) {
  const sent = form(id);
  sent.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(sent, () => work(formValues(sent), sent), sent.querySelector(".problem"));
  });
}

/**
 * @param {string} id
 * @param {() => unknown} work
 * @param {Element | null} [place] For a refusal.
 */
export function onClick(id, work, place) {
  byId(id).addEventListener("click", () => whileBusy(byId(id), work, place));
}

/**
 * @param {HTMLElement} list
 * @param {(string | [string, string])[]} options Each a value, or a value and its text.
 */
export function addOptions(list, options) {
  const pairs = options.map((one) => (typeof one === "string" ? [one, one] : one));
  list.append(...pairs.map(([value, text]) => h("option", { value }, text)));
}

/**
 * The clipboard is closed to pages on a plain connection, such as a club's network.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyToClipboard(input) {
  input.select();
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(copied || document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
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
