import { club, pollWhileVisible } from "../club.js";
import { api } from "/static/core/api.js";
import { openDialog, dialogButtons } from "/static/core/dialogs.js";
import { byId, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { copyToClipboard, onClick } from "/static/core/forms.js";
import { fetchCurrentPage, replaceReport } from "/static/core/report-refresh.js";
import { today } from "/static/core/format.js";

const { date } = byId("page").dataset;

document.getElementById("print")?.addEventListener("click", () => print());

async function refresh() {
  const page = await fetchCurrentPage();
  if (!page) return;
  byId("page").className = find("#page", HTMLElement, page).className;
  replaceReport(page);
}

// The reader may be in another time zone than the club.
if (date && date >= today(-48)) pollWhileVisible(refresh);

if (date)
  onClick("text", async () => {
    const { text } = await api.get("/clubs/{club}/nights/{date}/report", { club, date });
    const box = h("textarea", { rows: 14, "aria-label": "The report" }, text);
    openDialog("For an e-mail", (answer) => {
      const close = () => answer("");
      const copy = () => copyToClipboard(box).then(close);
      const button = actionButton("Copy", copy, "primary", { autofocus: true });
      return [box, dialogButtons(close, button)];
    });
  });

if (document.getElementById("claim"))
  onClick("claim", async () => {
    const id = Number(byId("claim").dataset.member);
    await api.post("/clubs/{club}/members/{id}/claim", { club, id });
    location.reload();
  });
