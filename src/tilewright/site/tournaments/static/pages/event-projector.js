/** The projector page, which cycles through the pairings and standings in large type. */

import { api } from "/static/core/api.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";
import { coalesce } from "../controls.js";
import { eventId, followEvent } from "../event-page.js";

const SECONDS_PER_SCREEN = 12;
const [MIN_ROWS, MAX_ROWS] = [10, 18];
const [screen, choice] = [byId("screen"), find("#show", HTMLSelectElement)];

/** @typedef {(string | Api["Cell"])[]} Row */
/** @type {{ title: string, headings: string[], rows: Row[] }[]} */
let tables = [];
let [current, version] = [0, -1];

const load = coalesce(async () => {
  const names = choice.value.split(" ");
  const pages = await Promise.all(
    names.map((page) => api.get("/events/{event}/pages/{page}", { event: eventId, page })),
  );
  tables = pages.flatMap(({ title, sections }, index) =>
    sections.flatMap((section) => {
      if (!("rows" in section)) return [];
      const kept = section.headings.flatMap((heading, n) => (heading.startsWith("~") ? [] : n));
      const page = names[index] === "pairings" ? "Pairings" : title;
      return {
        title: [page, section.title].filter(Boolean).join(" · "),
        headings: kept.map((n) => section.headings[n]),
        rows: section.rows.map((row) => kept.map((n) => row[n])),
      };
    }),
  );
  draw();
});

/** Splits each table into screens of one or two columns. */
function screens() {
  const columns = innerWidth > 1.4 * innerHeight ? 2 : 1;
  return tables.flatMap((table) => {
    const across = table.rows.length > MAX_ROWS - 4 ? columns : 1;
    const count = Math.ceil(table.rows.length / (across * MAX_ROWS));
    const down = Math.ceil(table.rows.length / count / across);
    return Array.from({ length: count }, (_, n) => ({
      title: table.title + (count > 1 ? ` (${n + 1} of ${count})` : ""),
      headings: table.headings,
      down,
      columns: Array.from({ length: across }, (_, column) =>
        table.rows.slice((n * across + column) * down).slice(0, down),
      ),
    }));
  });
}

/** Shows the current screen, in the largest type that fits. */
function draw() {
  const every = screens();
  if (!every.length) return (fill(byId("title"), "Nothing to show yet"), fill(screen));
  current = (current + every.length) % every.length;
  const { title, headings, down, columns } = every[current];
  const nameColumn = columns[0][0].findIndex((cell) => typeof cell !== "string" && cell.link);
  const look = (/** @type {number} */ n) =>
    headings[n].startsWith(">") ? "number" : n === nameColumn && "name";
  /** @param {Row[]} rows */
  function table(rows) {
    const head = headings.map((text, n) =>
      h("th", { scope: "col", class: look(n) }, text.replace(">", "")),
    );
    const body = rows.map((row) => h("tr", {}, row.map(tableCell)));
    return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  }
  /** @type {(cell: Row[number], column: number) => HTMLElement} */
  const tableCell = (cell, n) =>
    h("td", { class: look(n) }, typeof cell === "string" ? cell : cell.text);
  fill(byId("title"), title);
  fill(screen, columns.map(table));
  let size = screen.clientHeight / 1.7 / (Math.max(down, MIN_ROWS) + 1);
  screen.style.setProperty("--row", `${1.7 * size}px`);
  do screen.style.setProperty("--type", `${size}px`);
  while (screen.scrollWidth > screen.clientWidth && (size *= 0.94) > 8);
}

/** @param {number} step */
const turn = (step) => ((current += step), draw());
const pause = byId("pause");
pause.addEventListener("click", () => (pause.ariaPressed = `${pause.ariaPressed !== "true"}`));
setInterval(() => pause.ariaPressed === "true" || turn(1), 1000 * SECONDS_PER_SCREEN);
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
});
addEventListener("resize", draw);
choice.addEventListener("change", () => ((current = 0), reportErrors(load)));
byId("full").hidden = !("requestFullscreen" in document.documentElement);
byId("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen?.()
    : document.documentElement.requestFullscreen?.(),
);
followEvent(async (counts) => {
  if (counts.version !== version && (await reportErrors(load))) version = counts.version;
});
