/** The chat and the notepad. */

import { get, send } from "/static/core/api.js";
import { byId, find, h } from "/static/core/dom.js";
import { debounce, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, toast } from "/static/core/notices.js";

/** @param {string} game */
export function openChat(game) {
  const place = byId("chat");
  const heard = new Set();
  let caughtUp = false;
  onSubmit("say", async ({ text }, form) => {
    await send("POST", `/games/${game}/chat`, { text });
    form.reset();
  });
  return (/** @type {Api["Remark"][]} */ remarks, /** @type {boolean} */ playing) => {
    byId("chat-title").textContent = playing ? "Chat" : "Spectators’ chat";
    for (const { id, name, text, room } of remarks.filter(({ id }) => !heard.has(id))) {
      heard.add(id);
      byId("chat-empty").hidden = true;
      const aside =
        playing && room === "spectators" && h("span", { class: "muted" }, " (watching)");
      place.append(h("p", {}, h("b", {}, name), aside, " ", h("bdi", {}, text)));
      place.scrollTop = place.scrollHeight;
      const outOfSight = place.getBoundingClientRect().top > innerHeight;
      if (outOfSight && caughtUp) toast(`${name}: ${text}`);
    }
    caughtUp = true;
  };
}

/**
 * What has not reached the server yet waits in the browser.
 * @param {string} game
 */
export async function openNotepad(game) {
  const pad = find("#notepad", HTMLTextAreaElement);
  const [path, unsent] = [`/games/${game}/notepad`, `notepad ${game}`];
  const store = debounce(async () => {
    const text = pad.value;
    const stored = await send("PUT", path, { text }).then(
      () => true,
      () => false,
    );
    if (stored && pad.value === text) saveLocal(unsent, null);
  }, 600);
  await reportErrors(async () => (pad.value = loadLocal(unsent) ?? (await get(path)).text));
  if (loadLocal(unsent) !== null) store();
  byId("notepad-card").hidden = false;
  pad.addEventListener("input", () => {
    saveLocal(unsent, pad.value);
    store();
  });
}
