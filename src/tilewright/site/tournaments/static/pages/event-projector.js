import { eventPath, inTurn, showTrouble } from "../event-page.js";
import { get } from "/static/core/api.js";
import { follow } from "/static/core/connection.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";

const SECONDS_A_SCREEN = 12;
const [FEWEST_ROWS, MOST_ROWS] = [10, 18];
const [screen, choice] = [byId("screen"), find("#show", HTMLSelectElement)];

/** @typedef {(string | Api["Cell"])[]} Row */
/** @type {{ title: string, headings: string[], rows: Row[] }[]} */
let tables = [];
let [at, version] = [0, -1];

const load = inTurn(async () => {
  /** @type {Api["Page"][]} */
  const pages = await Promise.all(
    choice.value.split(" ").map((name) => get(`${eventPath}/pages/${name}`)),
  );
  tables = pages.flatMap(({ title, sections }) =>
    sections.flatMap((section) => {
      if (!("rows" in section)) return [];
      const kept = section.headings.flatMap((heading, n) => (heading.startsWith("~") ? [] : n));
      return {
        title: [title.replace(" by name", ""), section.title].filter(Boolean).join(" · "),
        headings: kept.map((n) => section.headings[n]),
        rows: section.rows.map((row) => kept.map((n) => row[n])),
      };
    }),
  );
  draw();
});

/** Each table is cut into screens of one or two columns, in the largest type that fits. */
function screens() {
  const columns = innerWidth > 1.4 * innerHeight ? 2 : 1;
  return tables.flatMap((table) => {
    const across = table.rows.length > MOST_ROWS - 4 ? columns : 1;
    const count = Math.ceil(table.rows.length / (across * MOST_ROWS));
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

function draw() {
  const every = screens();
  if (!every.length) return (fill(byId("title"), "Nothing to show yet"), fill(screen));
  at = (at + every.length) % every.length;
  const { title, headings, down, columns } = every[at];
  const look = (/** @type {number} */ n) =>
    headings[n].startsWith(">") ? "number" : headings[n] === "Player" && "name";
  const head = () =>
    h(
      "tr",
      {},
      headings.map((text, n) => h("th", { scope: "col", class: look(n) }, text.replace(">", ""))),
    );
  /** @param {Row} row */
  const line = (row) =>
    h(
      "tr",
      {},
      row.map((cell, n) =>
        h("td", { class: look(n) }, typeof cell === "string" ? cell : cell.text),
      ),
    );
  fill(byId("title"), title);
  fill(
    screen,
    columns.map((rows) => h("table", {}, h("thead", {}, head()), h("tbody", {}, rows.map(line)))),
  );
  let size = screen.clientHeight / 1.7 / (Math.max(down, FEWEST_ROWS) + 1);
  screen.style.setProperty("--row", `${1.7 * size}px`);
  do screen.style.setProperty("--type", `${size}px`);
  while (screen.scrollWidth > screen.clientWidth && (size *= 0.94) > 8);
}

/** @param {number} step */
const turn = (step) => ((at += step), draw());
const pause = byId("pause");
pause.addEventListener("click", () => (pause.ariaPressed = `${pause.ariaPressed !== "true"}`));
setInterval(() => pause.ariaPressed === "true" || turn(1), 1000 * SECONDS_A_SCREEN);
addEventListener(
  "keydown",
  ({ key }) => key.match(/Arrow(Left|Right)/) && turn(key === "ArrowLeft" ? -1 : 1),
);
addEventListener("resize", draw);
choice.addEventListener("change", () => ((at = 0), reportErrors(load)));
byId("full").hidden = !("requestFullscreen" in document.documentElement);
byId("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen?.()
    : document.documentElement.requestFullscreen?.(),
);
follow(
  eventPath,
  async (news) => {
    if (news.version !== version && (await reportErrors(load))) version = news.version;
  },
  showTrouble,
);
