/** Questions that stop everything until they are answered. */

import { h } from "./dom.js";
import { copy } from "./forms.js";

/**
 * @param {string} title
 * @param {(answer: (value: string) => void) => import("./dom.js").Child[]} content
 * @returns {Promise<string>} Empty if it was dismissed.
 */
export function ask(title, content) {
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
export function buttons(cancel, ...others) {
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
export async function confirmed(title, text, verb) {
  const said = await ask(title, (answer) => [
    h("p", {}, text),
    buttons(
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
export function showOnce(title, text, secret) {
  const input = h("input", { class: "code", readonly: true, value: secret, "aria-label": title });
  return ask(title, (answer) => [
    h("p", {}, text),
    h(
      "div",
      { class: "one-line" },
      input,
      h("button", { class: "button", onclick: () => copy(input) }, "Copy"),
    ),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button primary", onclick: () => answer("") }, "Done"),
    ),
  ]);
}
