import { SheetRows } from "../sheet-rows.js";
import { Board } from "/static/core/board/board.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { Tiles } from "/static/core/board/tiles.js";
import { get, me, send, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, byId, fill, h } from "/static/core/dom.js";
import {
  addOptions,
  debounce,
  field,
  form,
  onClick,
  onSubmit,
  formValues,
} from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { sentence, signed } from "/static/core/format.js";

const game = byId("entry").dataset.game || null;
const draft = `sheet ${game ?? "new"}`;
const heading = form("heading");
const problem = form("save").querySelector(".problem");
const rows = new SheetRows(byId("rows"));
/** One reading at a time, each of the sheet as it is by then. */
let reading = Promise.resolve(true);
const readSoon = debounce(() => (reading = reading.then(() => reportErrors(read, problem))), 250);
/** @type {Api["ScoreSheetPreview"] | undefined} */
let preview;
/** @type {Board | undefined} */
let board;
/** @type {number | null | undefined} */
let version;
let [edits, lastRead] = [0, -1];

reportErrors(async () => {
  /** @type {Api["GameOptions"]} */
  const choices = await get("/choices");
  addOptions(
    field(heading, "rules"),
    choices.rule_sets.map(({ name, title }) => [name, title]),
  );
  addOptions(
    byId("word-lists"),
    choices.word_lists.map(({ name }) => name),
  );
  const blank = {
    players: [me.kind === "member" ? me.name : "", ""],
    date: new Date().toLocaleDateString("sv"),
    ...loadLocal("last event"),
    rows: [],
  };
  const stored = game ? await get(`/library/sheets/${game}`) : blank;
  const unsaved = loadLocal(draft);
  load(unsaved && unsaved.version === stored.version ? unsaved : stored);
}, problem);

heading.addEventListener("input", () => rows.changed());
heading.addEventListener("submit", (event) => event.preventDefault());
byId("rows").addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement) showBoard();
  readSoon();
});
for (const control of all("[data-move]"))
  control.addEventListener("click", () => rows.append(control.dataset.move ?? ""));
rows.onGlimpse = showBoard;
onClick("question", () => {
  const row = rows.rows[preview?.problem?.row ?? 0];
  (row.said.querySelector("button") ?? row.move).focus();
});
onClick("discard", async () => {
  if (
    !(await confirmDialog(
      "Throw away what you have typed?",
      "It has not been saved.",
      "Throw it away",
    ))
  )
    return;
  saveLocal(draft, null);
  location.reload();
});
onSubmit("save", async () => {
  const sheet = typed();
  /** @type {Api["GameSaveResult"]} */
  const kept = await (game
    ? send("PUT", `/library/sheets/${game}`, sheet)
    : send("POST", "/library/sheets", sheet));
  saveLocal(draft, null);
  if (!game)
    saveLocal("last event", { event: sheet.event, word_list: sheet.word_list, rules: sheet.rules });
  location.assign(`/analysis/${kept.game.id}`);
});

/** @param {Api["ScoreSheetForm"]} sheet */
function load(sheet) {
  const order = ["Went first", "Went second", "Third", "Fourth"];
  fill(
    byId("players"),
    sheet.players.map((value, n) =>
      h(
        "label",
        { class: "field" },
        order[n],
        h("input", { value, maxlength: 100, placeholder: `Player ${n + 1}` }),
      ),
    ),
  );
  for (const name of /** @type {const} */ ([
    "event",
    "round",
    "date",
    "word_list",
    "rules",
    "board",
    "notes",
  ])) {
    if (sheet[name]) field(heading, name).value = sheet[name];
  }
  version = sheet.version;
  rows.load(sheet.rows);
  rows.onChange = () => {
    edits++;
    saveLocal(draft, typed());
    readSoon();
  };
  reportErrors(read, problem);
}

/** @returns {Api["ScoreSheetForm"]} */
function typed() {
  const { date, rules, board: size, ...labels } = formValues(heading);
  const players = [...byId("players").querySelectorAll("input")].map((input) => input.value);
  const written = rows.rows.map((row) => row.toJSON());
  return {
    ...labels,
    players,
    date: date || null,
    rules: rules || null,
    board: size ? "super" : null,
    rows: written.slice(0, -1),
    version,
  };
}

async function read() {
  const [sheet, asked] = [typed(), edits];
  if (preview && asked === lastRead) return rows.annotate(preview);
  /** @type {Api["ScoreSheetPreview"]} */
  const found = await send("POST", withQuery("/library/preview", { game }), sheet);
  if (asked !== edits) return;
  lastRead = asked;
  if (JSON.stringify(found.rules) !== JSON.stringify(preview?.rules))
    board = new Board(byId("board"), new Tiles(found.rules));
  preview = found;
  rows.names = sheet.players.map((name, n) => name.trim() || `Player ${n + 1}`);
  rows.annotate(found);
  byId("question").hidden = !found.problem;
  byId("question").textContent =
    `Row ${(found.problem?.row ?? 0) + 1} needs you: ${found.problem?.message}`;
  const counted = found.sheet.slice(Math.max(-1, ...found.rows.map((row) => row.line ?? -1)) + 1);
  const totals = rows.names.map(
    (name, seat) => `${name} ${found.sheet.findLast((line) => line.seat === seat)?.total ?? 0}`,
  );
  const ending = [
    ...counted.map((line) => `${rows.names[line.seat]} ${line.text} ${signed(line.points)}.`),
    `Final score: ${totals.join(", ")}.`,
  ];
  fill(byId("ending"), [...(found.over ? ending : []), ...found.warnings.map(sentence)].join(" "));
  showBoard();
}

/**
 * @param {number} [row]
 * @param {Api["MoveView"]["placed"]} [instead] A place that the row's word might have had.
 */
function showBoard(row = rows.indexOf(document.activeElement), instead) {
  if (!preview) return;
  const line = (preview.rows[row]?.line ?? preview.sheet.length - 1) - Number(!!instead);
  const plays = preview.sheet
    .slice(0, line + 1)
    .filter((one, n) => one.kind === "play" && (!one.withdrawn || n === line));
  const squares = preview.rules.squares.map((marks) => [...marks].map(() => ""));
  for (const [row, column, tile] of plays.flatMap((play) => play.placed))
    squares[row][column] = tile;
  board?.show({
    board: squares,
    latest: toPlacedTiles(plays.at(-1)?.placed ?? []),
    ghosts: toPlacedTiles(instead ?? []),
  });
}
