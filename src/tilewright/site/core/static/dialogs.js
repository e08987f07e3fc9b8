/** Questions that stop everything until they are answered. */

import { h } from "./dom.js";
import { copyToClipboard } from "./forms.js";

/**
 * @param {string} title
 * @param {(answer: (value: string) => void) => import("./dom.js").Child[]} content
 * @returns {Promise<string>} Empty if it was dismissed.
 */
export function openDialog(title, content) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "div",
      { class: "stack" },
      h("h2", {}, title),
      content((value) => dialog.close(value)),
    ),
  );
  dialog.classList.toggle("wide", !!dialog.querySelector(".sheet-preview"));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answered) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answered(dialog.returnValue);
    });
  });
}

/**
 * @param {() => void} cancel
 * @param {HTMLElement[]} others
 */
export function dialogButtons(cancel, ...others) {
  return h(
    "div",
    { class: "buttons" },
    h("button", { class: "button", type: "button", onclick: cancel }, "Cancel"),
    others,
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 */
export async function confirmDialog(title, text, verb) {
  const said = await openDialog(title, (answer) => [
    h("p", {}, text),
    dialogButtons(
      () => answer(""),
      h("button", { class: "button primary", autofocus: true, onclick: () => answer("yes") }, verb),
    ),
  ]);
  return said === "yes";
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} secret
 */
export function secretDialog(title, text, secret) {
  const input = h("input", { class: "code", readonly: true, value: secret, "aria-label": title });
  return openDialog(title, (answer) => [
    h("p", {}, text),
    h(
      "div",
      { class: "one-line" },
      input,
      h("button", { class: "button", onclick: () => copyToClipboard(input) }, "Copy"),
    ),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button primary", onclick: () => answer("") }, "Done"),
    ),
  ]);
}
