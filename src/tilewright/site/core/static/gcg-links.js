/** Links that download a game as GCG, and then say what other programs will not get from it. */

import { h } from "./dom.js";
import { toast } from "./notices.js";

/**
 * @param {string} game
 * @param {string} classes
 */
export function gcgLink(game, classes) {
  const href = `/api/games/${game}/gcg`;
  const title = "The game as a GCG file";
  const onclick = async () => {
    const notices = await fetchExportNotices(href);
    if (notices) toast(notices);
  };
  return h("a", { class: classes, href, download: true, title, onclick }, "Download");
}

/**
 * The browser saves the file without showing its headers, so they are fetched beside it.
 * @param {string} href
 */
export async function fetchExportNotices(href) {
  const response = await fetch(href).catch(() => null);
  /** @type {string[]} */
  const notices = JSON.parse(response?.headers.get("Tilewright-Notices") ?? "[]");
  return notices.join(" ");
}
