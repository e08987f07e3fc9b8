import { previewFiles } from "../file-preview.js";
import { call, get, ApiError, send } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import {
  formDialog,
  selectField,
  filesOf,
  labelled,
  listDialog,
  textField,
} from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { formatDate, today } from "/static/core/format.js";

const IMPORT =
  "From tsh, choose config.tsh together with its .t files, or a ZIP of the event’s folder. Also read: a single .t, a tsh archive, tourney.js, a .TOU, a sheet of results or players, or a Tilewright event file.";

reportErrors(async () => {
  /** @type {Api["EventListing"][]} */
  const events = await get("/events");
  const lines = events
    .toSorted((a, b) => Number(a.archived) - Number(b.archived))
    .map(({ id, name, date, role, archived }) => {
      const atDesk = role === "director" || role === "assistant";
      return h(
        "li",
        {},
        h(
          "div",
          { class: "grow" },
          h("a", { class: "title", href: `/events/${id}${atDesk ? "/desk" : ""}` }, name),
          date && h("p", { class: "muted small" }, formatDate(date)),
        ),
        archived && h("span", { class: "badge" }, "put away"),
        role && h("span", { class: "badge accent" }, role),
      );
    });
  fill(
    byId("events"),
    listOr(
      lines,
      "None yet. An event that its director has not listed here is reached by its own address.",
    ),
  );
}, byId("events"));

reportErrors(async () => {
  /** @type {Api["RatingListView"][]} */
  const lists = await get("/ratings");
  const lines = lists.map(({ id, name, about, yours, archived }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("a", { class: "title", href: `/ratings/${id}` }, name),
        h("p", { class: "muted small" }, about),
      ),
      yours && h("span", { class: "badge accent" }, archived ? "put away" : "yours"),
    ),
  );
  fill(
    byId("lists"),
    listOr(
      lines,
      "None yet. A list rates players over a history of events, and follows every correction.",
    ),
  );
}, byId("lists"));

/**
 * @param {HTMLElement[]} lines
 * @param {string} otherwise
 */
function listOr(lines, otherwise) {
  return lines.length ? h("ul", { class: "list" }, lines) : h("p", { class: "empty" }, otherwise);
}

document.getElementById("new")?.addEventListener("click", () => {
  const content = () => [
    textField("name", "Name", "", { required: true }),
    textField("date", "First day", today(), { type: "date" }),
  ];
  formDialog("New event", content, "Create", async ({ name, date }) => {
    location.assign(
      `/events/${(await send("POST", "/events", { name, date: date || null })).id}/desk`,
    );
  });
});

document.getElementById("import")?.addEventListener("click", () => {
  const content = () => [
    h("p", {}, IMPORT),
    labelled("Files", h("input", { type: "file", name: "files", multiple: true })),
  ];
  formDialog("Import an event", content, "Import", async (_, form) => {
    const files = filesOf(form);
    if (!files.length) throw new ApiError("choose a file", 422);
    return previewFiles("event", files, "Import this event", async ({ query, body, seen }) => {
      /** @type {Api["EventCreated"]} */
      const { id, warnings } = await call("POST", `/events/import?${query}`, body);
      const notes = warnings.filter((warning) => !seen.includes(warning));
      if (notes.length) await listDialog("Imported. Please note", notes);
      location.assign(`/events/${id}/desk`);
    });
  });
});

document.getElementById("new-list")?.addEventListener("click", () => {
  const systems = JSON.parse(byId("page").dataset.systems ?? "");
  const content = () => [
    textField("name", "Name", "", { required: true }),
    selectField("system", "Rating system", systems),
  ];
  formDialog("New rating list", content, "Create", async (values) => {
    location.assign(`/ratings/${(await send("POST", "/ratings", values)).id}#edit`);
  });
});
