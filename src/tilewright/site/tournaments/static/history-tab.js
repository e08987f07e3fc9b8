/** The desk's History tab: who changed what, with a button to undo each action. */

import { api } from "/static/core/api.js";
import { badge, byId, emptyNote, fillIfChanged, find, h, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { debounce, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { eventId } from "./event-page.js";

const PAGE_SIZE = 100;

/** @param {import("./desk.js").Desk} desk */
export function historyTab(desk) {
  const search = find("#history-search", HTMLInputElement);
  let pages = 1;
  const searchSoon = debounce(() => reportErrors(draw), 200);
  search.addEventListener("input", searchSoon);
  onClick("older", () => (pages++, draw()));

  async function draw() {
    const wanted = search.value;
    const params = { event: eventId, search: wanted, count: PAGE_SIZE };
    const requests = Array.from({ length: pages }, (_, n) =>
      api.get("/events/{event}/history", { ...params, offset: n * PAGE_SIZE }),
    );
    const entries = (await Promise.all(requests)).flat();
    if (wanted !== search.value) return;
    byId("older").hidden = entries.length < pages * PAGE_SIZE;
    fillIfChanged(byId("history"), entries, () =>
      entries.length
        ? h("ul", { class: "list history" }, entries.map(entryRow))
        : emptyNote("Nothing matches."),
    );
  }

  /** @param {Api["HistoryEntry"]} entry */
  function entryRow({ number, when, who, summary, undone, role, yours, is_undo: isUndo }) {
    const time = new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const details = `Action ${number} · ${who}${role ? ` (${role})` : ""} · ${time}`;
    const verb = isUndo ? "Redo" : "Undo";
    const mayUndo = number > 1 && (desk.isDirector || yours);
    const label = { "aria-label": `${verb} action ${number}` };
    const undo = mayUndo && actionButton(verb, () => desk.undo(number), "little", label);
    const text = [h("p", { class: undone && "undone" }, summary), smallPrint(details)];
    return h("li", {}, h("div", { class: "grow" }, text), undone ? badge("undone") : undo);
  }

  return draw;
}
