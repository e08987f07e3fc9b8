/** The Events page: it lists tournaments and rating lists, and creates new ones. */

import { api, ApiError, guestApi } from "/static/core/api.js";
import { badge, byId, emptyNote, fill, h, itemList, smallPrint } from "/static/core/dom.js";
import {
  filesOf,
  formDialog,
  labelled,
  listDialog,
  selectField,
  textField,
} from "/static/core/fields.js";
import { formatDate, today } from "/static/core/format.js";
import { reportErrors } from "/static/core/notices.js";
import { namesAndSizes, previewFiles } from "../file-preview.js";

const IMPORT =
  "From tsh, choose config.tsh together with its .t files, or a ZIP of the event’s folder. Also read: a single .t, a tsh archive, tourney.js, a .TOU, a sheet of results or players, or a Tilewright event file.";

reportErrors(async () => {
  const events = await api.get("/events");
  events.sort((a, b) => Number(a.archived) - Number(b.archived));
  const rows = events.map(({ id, name, date, role, archived }) => {
    const href = `/events/${id}${role === "director" || role === "assistant" ? "/desk" : ""}`;
    return listRow(href, name, date && formatDate(date), archived && "put away", role);
  });
  const hint = "An event that its director has not listed here is reached by its own address.";
  fill(byId("events"), itemList(rows, emptyNote(`None yet. ${hint}`)));
}, byId("events"));

reportErrors(async () => {
  const rows = (await api.get("/ratings")).map(({ id, name, about, yours, archived }) =>
    listRow(`/ratings/${id}`, name, about, false, yours && (archived ? "put away" : "yours")),
  );
  const hint = "A list rates players over a history of events, and follows every correction.";
  fill(byId("lists"), itemList(rows, emptyNote(`None yet. ${hint}`)));
}, byId("lists"));

/** @type {(href: string, ...texts: import("/static/core/dom.js").Child[]) => HTMLElement} */
function listRow(href, name, details, status, role) {
  const link = h("a", { class: "title", href }, name);
  const text = h("div", { class: "grow" }, link, details && smallPrint(details));
  return h("li", {}, text, status && badge(status), role && badge(role, "accent"));
}

document.getElementById("new")?.addEventListener("click", () => {
  const content = [
    textField("name", "Name", "", { required: true }),
    textField("date", "First day", today(), { type: "date" }),
  ];
  formDialog("New event", content, "Create", async ({ name, date }) => {
    const { id } = await guestApi.post("/events", {}, { name, date: date || null });
    location.assign(`/events/${id}/desk`);
  });
});

document.getElementById("import")?.addEventListener("click", () => {
  const picker = labelled("Files", h("input", { type: "file", name: "files", multiple: true }));
  formDialog("Import an event", [h("p", {}, IMPORT), picker], "Import", async (_, form) => {
    const files = filesOf(form);
    if (!files.length) throw new ApiError("choose a file", 422);
    return previewFiles("event", files, "Import this event", async (upload) => {
      const query = { ...upload.params, ...namesAndSizes(files) };
      const { id, warnings } = await api.post("/events/import", query, upload.body);
      const notes = upload.withoutSeen(warnings);
      if (notes.length) await listDialog("Imported. Please note", notes);
      location.assign(`/events/${id}/desk`);
    });
  });
});

document.getElementById("new-list")?.addEventListener("click", () => {
  const systems = JSON.parse(byId("page").dataset.systems ?? "");
  const content = [
    textField("name", "Name", "", { required: true }),
    selectField("system", "Rating system", systems),
  ];
  formDialog("New rating list", content, "Create", async ({ name, system }) => {
    const { id } = await guestApi.post("/ratings", {}, { name, system });
    location.assign(`/ratings/${id}#edit`);
  });
});
