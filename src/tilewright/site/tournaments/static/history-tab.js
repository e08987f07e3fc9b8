/** Who changed what, with a way to undo each. */

import { get, withQuery } from "/static/core/api.js";
import { byId, find, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { debounce, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { eventPath } from "./event-page.js";

const AT_ONCE = 100;

/** @param {import("./desk.js").Desk} desk */
export function historyTab(desk) {
  const search = find("#history-search", HTMLInputElement);
  let pages = 1;
  search.addEventListener(
    "input",
    debounce(() => reportErrors(draw), 200),
  );
  onClick("older", () => (pages++, draw()));

  async function draw() {
    const wanted = search.value;
    const asks = Array.from({ length: pages }, (_, n) =>
      get(
        withQuery(`${eventPath}/history`, { search: wanted, offset: n * AT_ONCE, count: AT_ONCE }),
      ),
    );
    /** @type {Api["HistoryEntry"][]} */
    const deeds = (await Promise.all(asks)).flat();
    if (wanted !== search.value) return;
    byId("older").hidden = deeds.length < pages * AT_ONCE;
    fillIfChanged(byId("deeds"), deeds, () =>
      deeds.length
        ? h("ul", { class: "list deeds" }, deeds.map(line))
        : h("p", { class: "empty" }, "Nothing matches."),
    );
  }

  /** @param {Api["HistoryEntry"]} deed */
  function line({ number, when, who, summary, undone, role, yours, is_undo: isUndo }) {
    const time = new Date(when).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const verb = isUndo ? "Redo" : "Undo";
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("p", { class: undone && "undone" }, summary),
        h(
          "p",
          { class: "muted small" },
          `Action ${number} · ${who}${role ? ` (${role})` : ""} · ${time}`,
        ),
      ),
      undone && h("span", { class: "badge" }, "undone"),
      !undone &&
        number > 1 &&
        (desk.directs || yours) &&
        actionButton(verb, () => desk.undo(number), "little", {
          "aria-label": `${verb} action ${number}`,
        }),
    );
  }

  return draw;
}
