/** Builds and finds elements. Strings are always inserted as text, and never parsed as HTML. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {(Child | Child[])[]} Children */
/** @typedef {{ [name: string]: string | number | boolean | null | undefined | ((event: any) => unknown) }} Attributes */

/**
 * Creates an HTML element. Attributes and children that are false, null or undefined are skipped.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] `onclick` adds a listener, and `--share` a CSS variable.
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return populate(element, attributes, children);
}

/** @param {string} name The name of a symbol in icons.html. */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** @param {Children} children */
export const smallPrint = (...children) => h("p", { class: "muted small" }, ...children);

/** @param {Children} children Laid side by side, and wrapped if they do not fit. */
export const inRow = (...children) => h("div", { class: "row" }, ...children);

/** @param {Children} children Laid out as by `inRow`, but pushed apart to fill the width. */
export const spacedRow = (...children) => h("div", { class: "row space-between" }, ...children);

/** @param {Child} text */
export const badge = (text, look = "") => h("span", { class: `badge ${look}` }, text);

/** @param {string} text Shown in place of content that is missing. */
export const emptyNote = (text) => h("p", { class: "empty" }, text);

/** Creates the place for an error's message. It is hidden while it is empty. */
export const problemNote = (text = "") => h("p", { class: "problem", role: "alert" }, text);

/**
 * @param {Children} items The `li` elements.
 * @param {Child} [ifEmpty] What to return instead of a list with no items.
 */
export const itemList = (items, ifEmpty) =>
  items.length ? h("ul", { class: "list" }, ...items) : ifEmpty;

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {Children} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** @type {WeakMap<Element, string>} */
const lastData = new WeakMap();

/**
 * Refills an element only if `data` differs from last time, and restores the focus afterwards.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Child | Child[]} build
 */
export function fillIfChanged(parent, data, build) {
  const key = JSON.stringify(data);
  if (lastData.get(parent) === key) return false;
  lastData.set(parent, key);
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  fill(parent, build());
  if (focused) document.getElementById(focused)?.focus();
  return true;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Returns the first match for a selector. Throws if there is none, or if it has another type.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/** @param {string} selector */
export const all = (selector) =>
  [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}
