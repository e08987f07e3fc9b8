/** Forms that a script builds, in a page or in a dialog. */

import { openDialog, dialogButtons } from "./dialogs.js";
import { h } from "./dom.js";
import { addOptions, formValues } from "./forms.js";
import { whileBusy } from "./notices.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes & { hint?: string }} More */
/** @typedef {(values: Record<string, string>, form: HTMLFormElement) => unknown} Work */

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export const labelled = (label, control, hint) =>
  h("label", { class: "field" }, label, control, hint && h("small", {}, hint));

/**
 * @param {string} name
 * @param {string} label
 * @param {string | number | null} [value]
 * @param {More} [more]
 */
export function textField(name, label, value = "", { hint, ...more } = {}) {
  return labelled(label, h("input", { name, value, maxlength: 100, ...more }), hint);
}

/** @type {typeof textField} */
export const numberField = (name, label, value, more = {}) =>
  textField(name, label, value, { type: "number", min: 0, maxlength: false, ...more });

/**
 * @param {string} name
 * @param {string} label
 * @param {[string, string][]} options Each a value and its text.
 * @param {string | number | null} [value]
 * @param {More} [more]
 */
export function selectField(name, label, options, value, { hint, ...more } = {}) {
  const list = h("select", { name, ...more });
  addOptions(list, options);
  if (value !== undefined) list.value = `${value ?? ""}`;
  return labelled(label, list, hint);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} checked
 */
export const checkboxField = (name, label, checked) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/** @param {(Child | Child[])[]} children */
export const fields = (...children) => h("div", { class: "fields" }, ...children);

/**
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [look]
 * @param {import("./dom.js").Attributes} [more]
 */
export function actionButton(label, work, look = "", more = {}) {
  const made = h("button", { class: `button ${look}`, type: "button", ...more }, label);
  made.addEventListener("click", () =>
    whileBusy(made, work, made.closest("dialog")?.querySelector(".problem")),
  );
  return made;
}

/** @param {string} label */
export const submitButton = (label) =>
  h("button", { class: "button primary", type: "submit" }, label);

/**
 * @param {(Child | Child[])[]} content
 * @param {Child} ending
 * @param {Work} work
 */
export function createForm(content, ending, work) {
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", { class: "stack", autocomplete: "off" }, ...content, problem, ending);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(form, () => work(formValues(form), form), problem);
  });
  return form;
}

/**
 * It stays open, with its typing, until the work is done; or if the work answers `false`.
 * @param {string} title
 * @param {(close: () => void) => (Child | Child[])[]} content
 * @param {string} verb
 * @param {Work} work
 */
export function formDialog(title, content, verb, work) {
  return openDialog(title, (answer) => [
    createForm(
      content(() => answer("")),
      dialogButtons(() => answer(""), submitButton(verb)),
      async (values, form) => (await work(values, form)) !== false && answer("done"),
    ),
  ]);
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
export function listDialog(title, lines) {
  return openDialog(title, (answer) => [
    h(
      "ul",
      { class: "list checklist", tabindex: 0, "aria-label": title },
      lines.map((line) => h("li", {}, line)),
    ),
    h(
      "div",
      { class: "buttons" },
      actionButton("OK", () => answer(""), "primary", { autofocus: true }),
    ),
  ]);
}

/** @param {string | undefined} text */
export const numberOrNull = (text) => (text?.trim() ? Number(text) : null);

/** @param {HTMLFormElement} form */
export const filesOf = (form) =>
  [...new FormData(form).values()].filter((one) => one instanceof File).filter((file) => file.name);
