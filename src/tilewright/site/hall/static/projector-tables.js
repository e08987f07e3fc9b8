/** Lays out an event's tables, such as the pairings, as screens for the projector. */

import { api } from "/static/core/api.js";
import { fill, h } from "/static/core/dom.js";
import { eventId } from "/static/tournaments/event-page.js";

const [MIN_ROWS, MAX_ROWS] = [10, 18];

/** @typedef {(string | Api["Cell"])[]} Row */
/** @typedef {{ title: string, draw: () => void }} Slide One screenful, and its heading. */
/** @typedef {(screen: HTMLElement) => Slide[]} Layout Cuts what was loaded to fit a screen. */

/**
 * @param {string[]} names The pages whose tables are wanted.
 * @param {number} division 0 for every division.
 * @returns {Promise<Layout>}
 */
export async function loadTables(names, division) {
  const ending = division ? `-d${division}` : "";
  const pages = await Promise.all(
    names.map((x) => api.get("/events/{event}/pages/{page}", { event: eventId, page: x + ending })),
  );
  const tables = pages.flatMap(({ title, sections }, index) =>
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
  return (screen) =>
    tables.flatMap(({ title, headings, rows }) => {
      const across = rows.length > MAX_ROWS - 4 && innerWidth > 1.4 * innerHeight ? 2 : 1;
      const count = Math.ceil(rows.length / (across * MAX_ROWS));
      const down = Math.ceil(rows.length / count / across);
      return Array.from({ length: count }, (_, n) => {
        const columns = Array.from({ length: across }, (_, column) =>
          rows.slice((n * across + column) * down).slice(0, down),
        );
        return { title: numbered(title, n, count), draw: () => draw(screen, headings, columns) };
      });
    });
}

/** @type {(title: string, index: number, count: number) => string} */
export const numbered = (title, index, count) =>
  title + (count > 1 ? ` (${index + 1} of ${count})` : "");

/**
 * Shows a table in one or two columns, in the largest type that fits.
 * @param {HTMLElement} screen
 * @param {string[]} headings
 * @param {Row[][]} columns
 */
function draw(screen, headings, columns) {
  const nameColumn = (columns[0][0] ?? []).findIndex((x) => typeof x !== "string" && x.link);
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
  fill(screen, columns.map(table));
  let size = screen.clientHeight / 1.7 / (Math.max(columns[0].length, MIN_ROWS) + 1);
  screen.style.setProperty("--row", `${1.7 * size}px`);
  do screen.style.setProperty("--type", `${size}px`);
  while (screen.scrollWidth > screen.clientWidth && (size *= 0.94) > 8);
}
