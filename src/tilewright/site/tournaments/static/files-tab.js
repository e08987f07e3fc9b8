/** The desk's Files tab: exports, results from a spreadsheet, and putting the event away. */

import { api, ApiError, readNotes } from "/static/core/api.js";
import { all, byId, fill } from "/static/core/dom.js";
import { filesOf, listDialog } from "/static/core/fields.js";
import { onClick, onSubmit, saveFile } from "/static/core/forms.js";
import { confirmAction } from "./controls.js";
import { eventId } from "./event-page.js";

/** @param {import("./desk.js").Desk} desk */
export function filesTab(desk) {
  /** @param {Http.Params<"get", "/events/{event}/export/{kind}">["kind"]} kind */
  async function download(kind) {
    const params = { event: eventId, kind, division: desk.division.id };
    const response = await api.request("get", "/events/{event}/export/{kind}", params);
    const disposition = response.headers.get("Content-Disposition");
    const name = decodeURIComponent(disposition?.split("''")[1] ?? kind);
    saveFile(await response.blob(), name);
    const notes = readNotes(response);
    if (notes.length) listDialog(`Saved ${name}. Please note`, notes);
  }

  /** @param {Api["VisibilityUpdate"]} update */
  async function setVisibility(update) {
    try {
      await api.patch("/events/{event}/publicity", { event: eventId }, update);
    } catch (error) {
      if (update.sure || !(error instanceof ApiError && error.status === 409)) throw error;
      if (await confirmAction(error.message)) await setVisibility({ ...update, sure: true });
    }
  }

  for (const { id, dataset } of all("#exports button"))
    onClick(id, () => download(JSON.parse(dataset.kind ?? "")), byId("export-problem"));
  onClick("archive", () => setVisibility({ archived: !desk.view.archived }).then(desk.refresh));
  onSubmit("result-sheet", (_, form) => {
    const [file] = filesOf(form);
    if (!file) throw new ApiError("choose a file", 422);
    return desk.upload("results", file);
  });

  return async () => {
    const { archived } = desk.view;
    fill(byId("archive-title"), archived ? "This event is put away" : "Put the event away");
    fill(byId("archive"), archived ? "Bring it back" : "Put it away");
  };
}
