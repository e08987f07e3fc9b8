/** Keeps what is typed into the desk's forms until it is saved, through any switch or reload. */

import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { eventId, inTurn } from "./event-page.js";

/** @typedef {Record<string, any>} Values */

/**
 * @typedef {object} Draft
 * @property {Values} changes Only the fields that were changed.
 * @property {number} version The event's, when they were still unchanged.
 */

/**
 * @typedef {object} Editor
 * @property {import("/static/core/dom.js").Child | HTMLElement[]} content
 * @property {() => Values} read The form's values, in the shape of the saved ones.
 * @property {(changes: Values, version: number) => Promise<unknown>} send False if it did nothing.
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
const nameOf = (tab, division) => `event ${eventId} ${tab} ${division}`;

/** @param {string} name */
function draftOf(name) {
  if (!drafts.has(name)) drafts.set(name, loadLocal(name));
  return drafts.get(name) ?? null;
}

/** @type {(name: string, changes: Values, version: number) => void} */
function store(name, changes, version) {
  drafts.set(name, Object.keys(changes).length ? { changes, version } : null);
  saveLocal(name, drafts.get(name));
}

/** @type {(values: Values, from: Values) => Values} */
const differences = (values, from) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => name in from && JSON.stringify(value) !== JSON.stringify(from[name]),
    ),
  );

/**
 * @param {string} tab
 * @param {number} division 0 for a form about the whole event.
 */
export const isUnsaved = (tab, division) => Boolean(draftOf(nameOf(tab, division)));

/**
 * Fill a tab with its form. A form with unsaved changes is not redrawn under the typist.
 * @param {import("./desk.js").Desk} desk
 * @param {string} tab
 * @param {number} division 0 for a form about the whole event.
 * @param {Values} saved
 * @param {(values: Values, controls: Controls) => Editor} build
 */
export function drawEditor(desk, tab, division, saved, build) {
  const name = nameOf(tab, division);
  const draft = draftOf(name);
  if (draft && showing.get(tab) === name) return;
  showing.set(tab, name);
  fillIfChanged(byId(`tab-${tab}`), [name, saved, draft, discarded], () => {
    let [base, version] = [saved, draft?.version ?? desk.view.version];

    function changed() {
      store(name, differences(editor.read(), base), version);
      status.hidden = !draftOf(name);
      desk.drawMenus();
    }

    function discard() {
      store(name, {}, version);
      discarded++;
      return desk.draw();
    }

    const save = inTurn(async () => {
      const sent = editor.read();
      if ((await editor.send(differences(sent, base), version)) === false) return;
      // Anything that was typed while it was on its way is still unsaved.
      [base, version] = [sent, desk.view.version];
      changed();
      await desk.draw();
    });

    const status = h(
      "span",
      { class: "row unsaved" },
      h("b", {}, "Not saved yet"),
      actionButton("Discard the changes", discard, "little quiet"),
    );
    const editor = build({ ...saved, ...draft?.changes }, { status, changed, save });
    status.hidden = !draft;
    return h("div", { class: "stack", oninput: changed }, editor.content);
  });
}
