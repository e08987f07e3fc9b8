/** Files out, for a ratings body, tsh or a spreadsheet; and a sheet of results in. */

import { call, ApiError, request, withQuery } from "/static/core/api.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import {
  actionButton,
  filesOf,
  createForm,
  submitButton,
  listDialog,
} from "/static/core/fields.js";
import { saveFile } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { FORMATS } from "./desk.js";
import { sheetField } from "./player-dialogs.js";
import { eventPath, isSure } from "./event-page.js";

const WHOLE = ["event", "The whole event with its history, for another Tilewright or the terminal"];

/** @param {import("./desk.js").Desk} desk */
export function filesTab(desk) {
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {string} kind */
  async function download(kind) {
    const response = await request(
      "GET",
      withQuery(`${eventPath}/export/${kind}`, { division: desk.division.id }),
    );
    const name = decodeURIComponent(
      response.headers.get("Content-Disposition")?.split("''")[1] ?? kind,
    );
    saveFile(await response.blob(), name);
    const notes = JSON.parse(decodeURIComponent(response.headers.get("X-Notes") ?? "[]"));
    if (notes.length) listDialog(`Saved ${name}. Please note`, notes);
  }

  /** @param {boolean} archived */
  async function setArchived(archived) {
    const path = `${eventPath}/publicity`;
    try {
      await call("PATCH", path, { archived });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      if (await isSure(error.message)) await call("PATCH", path, { archived, sure: true });
    }
    await desk.refresh();
  }

  function content() {
    const { archived } = desk.view;
    const formats = [...FORMATS, WHOLE].map(([kind, title]) =>
      h(
        "li",
        {},
        h("span", { class: "grow" }, title),
        actionButton("Download", () => reportErrors(() => download(kind), problem), "little", {
          "aria-label": `Download: ${title}`,
        }),
      ),
    );
    const about =
      "One game to a row, under headings such as Round, Winner, Score, Opponent, Score. All of it is entered, or none; results that are here already are left alone.";
    const sheet = createForm(
      [
        h("h2", {}, "Enter results from a sheet"),
        h("p", { class: "muted" }, about),
        sheetField("A spreadsheet"),
      ],
      h("p", {}, submitButton("Enter the results")),
      (_, form) => {
        const [file] = filesOf(form);
        if (!file) throw new ApiError("choose a file", 422);
        return desk.upload("results", file);
      },
    );
    return h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "card stack tight" },
        h("h2", {}, "Export"),
        problem,
        h("ul", { class: "list" }, formats),
      ),
      h(
        "div",
        { class: "stack" },
        h("div", { class: "card" }, sheet),
        h(
          "div",
          { class: "card stack" },
          h("h2", {}, archived ? "This event is put away" : "Put the event away"),
          h(
            "p",
            { class: "muted" },
            "It is then closed to everyone but its directors: assistants, players’ codes and links stop working until you bring it back. Nothing is deleted.",
          ),
          h(
            "p",
            {},
            actionButton(archived ? "Bring it back" : "Put it away", () => setArchived(!archived)),
          ),
        ),
      ),
    );
  }

  return async () => void fillIfChanged(byId("tab-files"), desk.view.archived, content);
}
