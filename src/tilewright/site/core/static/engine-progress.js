/** Shows what the engine is preparing while a request is slow, as at a word list's first use. */

import { fill, h } from "./dom.js";

const FIRST_LOOK = 1000; // milliseconds
const BETWEEN_LOOKS = 500;

const shown = h("div", { class: "toast", "data-engine-progress": "" });
let waiting = 0;
let timer = 0;

/**
 * @template T
 * @param {Promise<T>} pending
 */
export async function withEngineProgress(pending) {
  if (++waiting === 1) timer = window.setTimeout(look, FIRST_LOOK);
  try {
    return await pending;
  } finally {
    if (--waiting === 0) {
      clearTimeout(timer);
      timer = 0;
      shown.remove();
    }
  }
}

async function look() {
  const startedBy = timer;
  /** @type {Api["EngineTask"][]} */
  const tasks = await fetch("/api/engine/progress")
    .then((response) => (response.ok ? response.json() : []))
    .catch(() => []);
  if (timer !== startedBy) return;
  timer = window.setTimeout(look, BETWEEN_LOOKS);
  if (!tasks.length) return shown.remove();
  const { label, done } = tasks[0];
  if (shown.dataset.label !== label)
    fill(shown, `${label}…`, h("progress", { "aria-label": label }));
  shown.dataset.label = label;
  shown.querySelector("progress")?.setAttribute("value", `${done}`);
  if (!shown.isConnected) document.getElementById("toasts")?.append(shown);
}
