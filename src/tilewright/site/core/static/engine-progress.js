/** Shows a progress bar while a request waits for the engine, such as at a word list's first use. */

import { fill, h } from "./dom.js";

const FIRST_POLL_MS = 1000;
const POLL_MS = 500;

const toast = h("div", { class: "toast", "data-engine-progress": "" });
let pendingCount = 0;
let timer = 0;

/**
 * Waits for a request, and polls the engine's progress if the request is slow.
 * @template T
 * @param {Promise<T>} pending
 */
export async function withEngineProgress(pending) {
  if (++pendingCount === 1) timer = window.setTimeout(poll, FIRST_POLL_MS);
  try {
    return await pending;
  } finally {
    if (--pendingCount === 0) {
      clearTimeout(timer);
      timer = 0;
      toast.remove();
    }
  }
}

async function poll() {
  const startedBy = timer;
  /** @type {Api["EngineTask"][]} */
  const tasks = await fetch("/api/engine/progress")
    .then((response) => (response.ok ? response.json() : []))
    .catch(() => []);
  if (timer !== startedBy) return;
  timer = window.setTimeout(poll, POLL_MS);
  if (!tasks.length) return toast.remove();
  const { label, done } = tasks[0];
  if (toast.dataset.label !== label)
    fill(toast, `${label}…`, h("progress", { "aria-label": label }));
  toast.dataset.label = label;
  toast.querySelector("progress")?.setAttribute("value", `${done}`);
  if (!toast.isConnected) document.getElementById("toasts")?.append(toast);
}
