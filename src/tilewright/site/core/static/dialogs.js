/** Modal dialogs. Each function returns a promise that settles when its dialog closes. */

import { h } from "./dom.js";
import { copyToClipboard } from "./forms.js";

/**
 * Opens a dialog, and returns the value that its content passes to `close`.
 * @param {string} title
 * @param {(close: (value: string) => void) => import("./dom.js").Children} content
 * @returns {Promise<string>} An empty string if the dialog was dismissed.
 */
export async function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title });
  const children = content((value) => dialog.close(value));
  dialog.append(h("div", { class: "stack" }, h("h2", {}, title), ...children));
  dialog.classList.toggle("wide", !!dialog.querySelector(".sheet-preview"));
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue;
}

/**
 * Builds the row of buttons at the foot of a dialog, starting with Cancel.
 * @param {() => void} onclick What Cancel does.
 * @param {HTMLElement[]} others
 */
export function dialogButtons(onclick, ...others) {
  const cancel = h("button", { class: "button", type: "button", onclick }, "Cancel");
  return h("div", { class: "buttons" }, cancel, others);
}

/**
 * Asks the user to confirm an action, and returns whether they did.
 * @param {string} title
 * @param {string} text
 * @param {string} verb The label of the button that confirms.
 */
export async function confirmDialog(title, text, verb) {
  const answer = await openDialog(title, (close) => {
    const confirm = { class: "button primary", autofocus: true, onclick: () => close("yes") };
    return [h("p", {}, text), dialogButtons(() => close(""), h("button", confirm, verb))];
  });
  return answer === "yes";
}

/**
 * Shows a token or link that cannot be shown again, with a button to copy it.
 * @param {string} title
 * @param {string} text
 * @param {string} secret
 */
export function secretDialog(title, text, secret) {
  const input = h("input", { class: "code", readonly: true, value: secret, "aria-label": title });
  const copy = h("button", { class: "button", onclick: () => copyToClipboard(input) }, "Copy");
  return openDialog(title, (close) => {
    const done = h("button", { class: "button primary", onclick: () => close("") }, "Done");
    const secretRow = h("div", { class: "one-line" }, input, copy);
    return [h("p", {}, text), secretRow, h("div", { class: "buttons" }, done)];
  });
}
