/** Shows what was made of a file for an event or a rating list, before it is stored. */

import { call } from "/static/core/api.js";
import { openDialog, dialogButtons } from "/static/core/dialogs.js";
import { fill, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { keepingFocus, SheetOptions, sheetPreview } from "/static/core/sheet-layout.js";

export const SHEET_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.rt2,.dat";

/**
 * @typedef {object} Approved
 * @property {URLSearchParams} query The files' names and sizes, and how to read them.
 * @property {Blob} body
 * @property {string[]} seen The warnings that the user has been shown.
 */

/**
 * The dialog stays open until the files are stored, so that a refusal loses no correction.
 * @param {"event" | "roster" | "ratings" | "results"} kind
 * @param {File[]} files
 * @param {string} verb
 * @param {(approved: Approved) => Promise<unknown>} store It answers false if it did nothing.
 * @returns {Promise<boolean>} Whether they were stored.
 */
export async function previewFiles(kind, files, verb, store) {
  const body = new Blob(files);
  const place = h("div", { class: "stack sheet-preview" });
  const problem = h("p", { class: "problem", role: "alert" });
  const options = new SheetOptions(() => keepingFocus(place, () => reportErrors(redraw, problem)));
  /** @type {[string, unknown][]} */
  const named = files.flatMap(({ name, size }) => [
    ["name", name],
    ["size", size],
  ]);
  /** @type {(value: string) => void} */
  let close = () => {};

  async function redraw() {
    const query = options.query(named);
    /** @type {Api["FilePreview"]} */
    const { contents, sheet } = await call("POST", `/events/preview?kind=${kind}&${query}`, body);
    const confirm = async () =>
      (await store({ query, body, seen: sheet.warnings })) !== false && close("stored");
    const go = sheet.problem ? [] : [actionButton(verb, confirm, "primary", { id: "store-file" })];
    fill(
      place,
      sheetPreview(sheet, options, contents),
      problem,
      dialogButtons(() => close(""), ...go),
    );
  }

  await redraw();
  const answer = openDialog(files.map(({ name }) => name).join(", "), (done) => {
    close = done;
    return [place];
  });
  document.getElementById("store-file")?.focus({ preventScroll: true });
  return (await answer) === "stored";
}
