/** Refreshes a report that the server rendered, without losing the reader's scroll position. */

import { all, find } from "./dom.js";

/** Fetches the current page again. Returns null if that fails. */
export async function fetchCurrentPage() {
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  return text ? new DOMParser().parseFromString(text, "text/html") : null;
}

/** @param {Document} page */
export function replaceReport(page) {
  const scrolled = all(".report .frame").map((frame) => frame.scrollLeft);
  for (const part of ["h1", ".report"]) {
    const [shown, fresh] = [find(part, HTMLElement), find(part, HTMLElement, page)];
    if (!shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
  all(".report .frame").forEach((frame, n) => (frame.scrollLeft = scrolled[n] ?? 0));
}
