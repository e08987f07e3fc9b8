/** An event's public pages, such as the standings, which update as results come in. */

import { all, byId, find } from "/static/core/dom.js";
import { fetchCurrentPage, replaceReport } from "/static/core/report-refresh.js";
import { coalesce } from "../controls.js";
import { followEvent, stagger } from "../event-page.js";

const { dataset } = byId("page");
const finder = document.querySelector("#finder");
let [shown, latest] = [Number(dataset.version), 0];

const catchUp = coalesce(async () => {
  if (latest <= shown || document.hidden) return;
  await stagger();
  const page = await fetchCurrentPage();
  if (!page) return;
  shown = Number(find("#page", HTMLElement, page).dataset.version);
  replaceReport(page);
  filter();
});

function filter() {
  if (!(finder instanceof HTMLInputElement)) return;
  const wanted = finder.value.trim().toLowerCase();
  for (const row of all(".report tbody tr"))
    row.hidden = !(row.querySelector("a") ?? row).textContent?.toLowerCase().includes(wanted);
}

finder?.addEventListener("input", filter);
byId("print").addEventListener("click", () => print());
document
  .querySelector(".menu [aria-current]")
  ?.scrollIntoView({ block: "nearest", inline: "center" });
followEvent(({ version, attachments }) => ((latest = version + attachments), catchUp()));
