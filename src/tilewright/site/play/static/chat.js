/** A game's chat and notepad. */

import { api, guestApi } from "/static/core/api.js";
import { byId, find, h } from "/static/core/dom.js";
import { debounce, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, toast } from "/static/core/notices.js";

/** @param {string} game The id. Returns a function that shows the messages that arrive. */
export function openChat(game) {
  const log = byId("chat");
  const shown = new Set();
  let caughtUp = false;
  onSubmit("say", async ({ text }, form) => {
    await guestApi.post("/games/{game}/chat", { game }, { text });
    form.reset();
  });
  return (/** @type {Api["ChatMessageView"][]} */ messages, /** @type {boolean} */ playing) => {
    byId("chat-title").textContent = playing ? "Chat" : "Spectators’ chat";
    for (const { id, name, text, room } of messages.filter(({ id }) => !shown.has(id))) {
      shown.add(id);
      byId("chat-empty").hidden = true;
      const isAside = playing && room === "spectators";
      const aside = isAside && h("span", { class: "muted" }, " (watching)");
      log.append(h("p", {}, h("b", {}, name), aside, " ", h("bdi", {}, text)));
      log.scrollTop = log.scrollHeight;
      const outOfSight = log.getBoundingClientRect().top > innerHeight;
      if (outOfSight && caughtUp) toast(`${name}: ${text}`);
    }
    caughtUp = true;
  };
}

/**
 * Loads the notepad, and saves it as it changes. Unsaved text waits in the browser's storage.
 * @param {string} game
 */
export async function openNotepad(game) {
  const pad = find("#notepad", HTMLTextAreaElement);
  const unsent = `notepad ${game}`;
  const load = async () => (await api.get("/games/{game}/notepad", { game })).text;
  const store = debounce(() => {
    const text = pad.value;
    const forgetCopy = () => pad.value === text && saveLocal(unsent, null);
    api.put("/games/{game}/notepad", { game }, { text }).then(forgetCopy, () => {});
  }, 600);
  await reportErrors(async () => (pad.value = loadLocal(unsent) ?? (await load())));
  if (loadLocal(unsent) !== null) store();
  byId("notepad-card").hidden = false;
  pad.addEventListener("input", () => {
    saveLocal(unsent, pad.value);
    store();
  });
}
