/** Builds tables of figures, rows of key figures, and small bars. */

import { h } from "./dom.js";

/**
 * Builds a table whose first column names each row, and whose other columns hold numbers.
 * @param {string} name
 * @param {string[]} headings
 * @param {import("./dom.js").Children[]} rows
 */
export function table(name, headings, rows) {
  const head = headings.map((text, n) => h("th", { scope: "col", class: n > 0 && "number" }, text));
  const body = rows.map(tableRow);
  const element = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div", { class: "scroll-x", tabindex: 0, role: "group", "aria-label": name }, element);
}

/** @param {import("./dom.js").Children} cells The row's name, and then its numbers. */
export function tableRow([name, ...cells]) {
  const numbers = cells.map((cell) => h("td", { class: "number" }, cell));
  return h("tr", {}, h("th", { scope: "row" }, name), numbers);
}

/** @param {[string, string | number][]} pairs */
export function figures(pairs) {
  const items = pairs.map(([name, value]) =>
    h("div", {}, h("dt", { class: "label" }, name), h("dd", {}, value)),
  );
  return h("dl", { class: "key-figures" }, items);
}

/** @param {number} share From 0 to 1. */
export function bar(share) {
  return h("span", { class: "bar", "aria-hidden": "true", "--share": share }, h("span"));
}
