/** Keeps unsaved changes to the desk's forms, even across a change of tab or a reload. */

import { byId, fillIfChanged, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { loadLocal, saveLocal } from "/static/core/storage.js";
import { coalesce } from "./controls.js";
import { eventId } from "./event-page.js";

/** @typedef {Record<string, any>} Values */

/**
 * @typedef {object} Draft
 * @property {Values} changes Only the fields that were changed.
 * @property {number} version The event's version when the user began to edit.
 */

/**
 * @typedef {object} Editor
 * @property {import("/static/core/dom.js").Child | HTMLElement[]} content
 * @property {() => Values} read The form's values, in the shape of the saved ones.
 * @property {(changes: Values, version: number) => Promise<unknown>} send False if nothing was saved.
 */

/**
 * @typedef {object} Controls
 * @property {HTMLElement} status Says that there are unsaved changes, and offers to discard them.
 * @property {() => void} changed To be called when a script changes the form.
 * @property {() => Promise<unknown>} save
 */

/** @type {Map<string, Draft | null>} */
const drafts = new Map();
/** @type {Map<string, string>} The name of the draft that each tab is showing. */
const showing = new Map();
let discarded = 0;

/** @type {(tab: string, division: number) => string} */
const storageKey = (tab, division) => `event ${eventId} ${tab} ${division}`;

/** @param {string} name */
function loadDraft(name) {
  if (!drafts.has(name)) drafts.set(name, loadLocal(name));
  return drafts.get(name) ?? null;
}

/** @type {(name: string, changes: Values, version: number) => void} */
function saveDraft(name, changes, version) {
  drafts.set(name, Object.keys(changes).length ? { changes, version } : null);
  saveLocal(name, drafts.get(name));
}

/** @type {(values: Values, from: Values) => Values} */
function differences(values, from) {
  const changed = Object.entries(values).filter(
    ([name, value]) => name in from && JSON.stringify(value) !== JSON.stringify(from[name]),
  );
  return Object.fromEntries(changed);
}

/**
 * @param {string} tab
 * @param {number} division 0 for a form about the whole event.
 */
export const isUnsaved = (tab, division) => Boolean(loadDraft(storageKey(tab, division)));

/**
 * Fills a tab with its form, unless the tab is already showing that form with unsaved changes.
 * @param {import("./desk.js").Desk} desk
 * @param {string} tab
 * @param {number} division 0 for a form about the whole event.
 * @param {Values} saved
 * @param {(values: Values, controls: Controls) => Editor} build
 */
export function drawEditor(desk, tab, division, saved, build) {
  const name = storageKey(tab, division);
  const draft = loadDraft(name);
  if (draft && showing.get(tab) === name) return;
  showing.set(tab, name);
  fillIfChanged(byId(`tab-${tab}`), [name, saved, draft, discarded], () => {
    let [base, version] = [saved, draft?.version ?? desk.view.version];

    function changed() {
      saveDraft(name, differences(editor.read(), base), version);
      status.hidden = !loadDraft(name);
      desk.drawMenus();
    }

    function discard() {
      saveDraft(name, {}, version);
      discarded++;
      return desk.draw();
    }

    const save = coalesce(async () => {
      const sent = editor.read();
      if ((await editor.send(differences(sent, base), version)) === false) return;
      // Anything that was typed while the request was in flight is still unsaved.
      [base, version] = [sent, desk.view.version];
      changed();
      await desk.draw();
    });

    const discardButton = actionButton("Discard the changes", discard, "little quiet");
    const status = h("span", { class: "row unsaved" }, h("b", {}, "Not saved yet"), discardButton);
    const editor = build({ ...saved, ...draft?.changes }, { status, changed, save });
    status.hidden = !draft;
    return h("div", { class: "stack", oninput: changed }, editor.content);
  });
}
