/** Copies the forms in a page's <template> elements, fills them in, and reads them back. */

import { find } from "/static/core/dom.js";

/** @param {Element} parent */
const inputsOf = (parent) =>
  /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll("[name]")]);

/** @param {HTMLInputElement} input */
const valueProperty = ({ type }) => (type === "checkbox" ? "checked" : "value");

/**
 * Returns a copy of a template, with each field that `values` names filled in.
 * @param {string} name
 * @param {Record<string, unknown>} [values]
 */
export function fromTemplate(name, values = {}) {
  const { content } = find(`#${name}-template`, HTMLTemplateElement);
  const element = find("div", HTMLElement, document.importNode(content, true));
  for (const input of inputsOf(element).filter(({ name }) => name in values))
    Object.assign(input, { [valueProperty(input)]: values[input.name] ?? "" });
  return element;
}

/** @type {(parent: Element) => Record<string, any>} Gives text, or a boolean for a checkbox. */
export const readFields = (parent) =>
  Object.fromEntries(inputsOf(parent).map((input) => [input.name, input[valueProperty(input)]]));
