import { eventPath, inTurn, showTrouble } from "../event-page.js";
import { sleep } from "/static/core/api.js";
import { follow } from "/static/core/connection.js";
import { all, byId, find } from "/static/core/dom.js";
import { fetchCurrentPage, replaceReport } from "/static/core/report-refresh.js";

const { dataset } = byId("page");
const finder = document.querySelector("#finder");
let [shown, latest] = [Number(dataset.version), 0];

const catchUp = inTurn(async () => {
  if (latest <= shown || document.hidden) return;
  // A larger room asks less often, and not all at once.
  await sleep(Math.random() * 12 * Number(dataset.players));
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
follow(eventPath, ({ version }) => ((latest = version), catchUp()), showTrouble);
