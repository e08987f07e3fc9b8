/** A live board in a published site. It has its game inside it, and polls for later moves. */

import { byId } from "/static/core/dom.js";
import { LiveViewer } from "../viewer.js";

const POLL_MS = { playing: 3000, over: 60_000 };
const embedded = byId("game-data");
const viewer = new LiveViewer(JSON.parse(embedded.textContent ?? ""), "");

async function poll() {
  try {
    // The query changes with the time, so that no cache holds a move back for long.
    const address = `${embedded.dataset.file}?${Math.floor(Date.now() / POLL_MS.playing)}`;
    if (!document.hidden) viewer.show(await (await fetch(address)).json());
  } catch {
    // The page keeps the game as it was last seen, and tries again.
  }
  setTimeout(poll, viewer.view.state === "over" ? POLL_MS.over : POLL_MS.playing);
}

if (location.protocol !== "file:") poll();
