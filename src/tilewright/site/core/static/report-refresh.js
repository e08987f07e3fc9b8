/** Bringing a report that the server drew up to date, without losing the reader's place. */

import { all, find } from "./dom.js";

/** This page as it is now, or null if it cannot be had. */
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
