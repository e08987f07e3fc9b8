/** The dialog that shows how a file for an event or a rating list was read, before it is stored. */

import { api } from "/static/core/api.js";
import { dialogButtons, openDialog } from "/static/core/dialogs.js";
import { fill, h, problemNote } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { keepingFocus, SheetOptions, sheetPreview } from "/static/core/sheet-layout.js";

/** @param {File[]} files */
export const namesAndSizes = (files) => ({
  name: files.map(({ name }) => name),
  size: files.map(({ size }) => size),
});

/**
 * @typedef {object} Approved
 * @property {ReturnType<SheetOptions["params"]>} params The query parameters for reading the files.
 * @property {File[]} files
 * @property {Blob} body The files, one after another.
 * @property {(notes: string[]) => string[]} withoutSeen Drops the warnings that the preview showed.
 */

/**
 * Opens the preview. It stays open until the files are stored, so an error loses no correction.
 * @param {"event" | "roster" | "ratings" | "results"} kind
 * @param {File[]} files
 * @param {string} verb
 * @param {(approved: Approved) => Promise<unknown>} store Returns false if nothing was stored.
 * @returns {Promise<boolean>} Whether they were stored.
 */
export async function previewFiles(kind, files, verb, store) {
  const body = new Blob(files);
  const place = h("div", { class: "stack sheet-preview" });
  const problem = problemNote();
  const options = new SheetOptions(() => keepingFocus(place, () => reportErrors(redraw, problem)));
  /** @type {(value: string) => void} */
  let close = () => {};

  async function redraw() {
    const params = options.params();
    const query = { ...params, ...namesAndSizes(files), kind };
    const { contents, sheet } = await api.post("/events/preview", query, body);
    /** @param {string[]} notes */
    const withoutSeen = (notes) => notes.filter((note) => !sheet.warnings.includes(note));
    const confirm = async () =>
      (await store({ params, files, body, withoutSeen })) !== false && close("stored");
    const go = sheet.problem ? [] : [actionButton(verb, confirm, "primary", { id: "store-file" })];
    const buttons = dialogButtons(() => close(""), ...go);
    fill(place, sheetPreview(sheet, options, contents), problem, buttons);
  }

  await redraw();
  const answer = openDialog(files.map(({ name }) => name).join(", "), (done) => {
    close = done;
    return [place];
  });
  document.getElementById("store-file")?.focus({ preventScroll: true });
  return (await answer) === "stored";
}
