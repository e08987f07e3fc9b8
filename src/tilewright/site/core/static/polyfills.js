/**
 * Adds the browser features that the oldest supported browsers lack. It runs before any other
 * script, and changes nothing in a current browser. `.ci/browsers.mjs` lists what is here.
 */

import { supplyDialogs } from "./dialog-polyfill.js";

/**
 * @param {any} owner
 * @param {Record<string, (this: any, ...parameters: any[]) => unknown>} methods
 */
function supply(owner, methods) {
  for (const [name, value] of Object.entries(methods))
    if (!(name in owner))
      Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

for (const { prototype } of [Array, String]) {
  supply(prototype, {
    at(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

supply(Array.prototype, {
  findLastIndex(test) {
    let index = this.length - 1;
    while (index >= 0 && !test(this[index], index, this)) index--;
    return index;
  },
  findLast(test) {
    return this[this.findLastIndex(test)];
  },
  toReversed() {
    return [...this].reverse();
  },
  toSorted(compare) {
    return [...this].sort(compare);
  },
  with(index, value) {
    const copy = [...this];
    copy.splice(index, 1, value);
    return copy;
  },
});

supply(HTMLFormElement.prototype, {
  requestSubmit() {
    const button = Object.assign(document.createElement("button"), { hidden: true });
    this.append(button);
    button.click();
    button.remove();
  },
});

for (const name of ["Busy", "Current", "Expanded", "Invalid", "Label", "Pressed", "Selected"]) {
  const attribute = `aria-${name.toLowerCase()}`;
  if (`aria${name}` in Element.prototype) continue;
  Object.defineProperty(Element.prototype, `aria${name}`, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}

if (!("inert" in HTMLElement.prototype)) {
  // base.css blocks clicks on an inert element, and the listener below blocks key presses.
  Object.defineProperty(HTMLElement.prototype, "inert", {
    set(value) {
      this.toggleAttribute("inert", value);
    },
  });
  const blockKey = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.target instanceof Element && event.target.closest("[inert]"))) return;
    if (event.key !== "Tab") event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", blockKey, { capture: true });
}

if (!("HTMLDialogElement" in window)) supplyDialogs();

// Without container queries, board.css needs to be told the width that a board or a rack has.
if (!CSS.supports("container-type: inline-size")) {
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries)
      if (target instanceof HTMLElement && contentRect.width)
        requestAnimationFrame(() => target.style.setProperty("--width", `${contentRect.width}px`));
  });
  for (const frame of document.querySelectorAll(".board-frame, .rack-row")) observer.observe(frame);
}
