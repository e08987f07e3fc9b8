/** The page on which a score sheet is typed in or corrected. */

import { SheetRows } from "../sheet-rows.js";
import { Board } from "/static/core/board/board.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { Tiles } from "/static/core/board/tiles.js";
import { api, guestApi, me } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, byId, fill, h } from "/static/core/dom.js";
import { labelled } from "/static/core/fields.js";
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
import { sentence, signed, today } from "/static/core/format.js";

const game = byId("entry").dataset.game || null;
const draftKey = `sheet ${game ?? "new"}`;
const heading = form("heading");
const problem = form("save").querySelector(".problem");
const rows = new SheetRows(byId("rows"));
/** Previews run one after another, and each sends the sheet as it is when its turn comes. */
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
  const choices = await api.get("/choices");
  const ruleSets = choices.rule_sets.map(({ name, title }) => [name, title]);
  addOptions(field(heading, "rules"), ruleSets);
  const listNames = choices.word_lists.map(({ name }) => name);
  addOptions(byId("word-lists"), listNames);
  const players = [me.kind === "member" ? me.name : "", ""];
  const blank = { players, date: today(), ...loadLocal("last event"), rows: [] };
  const stored = game ? await api.get("/library/sheets/{game}", { game }) : blank;
  const unsaved = loadLocal(draftKey);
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
rows.onPreview = showBoard;
onClick("question", () => {
  const row = rows.rows[preview?.problem?.row ?? 0];
  (row.messages.querySelector("button") ?? row.move).focus();
});
onClick("discard", async () => {
  const question = "Throw away what you have typed?";
  if (!(await confirmDialog(question, "It has not been saved.", "Throw it away"))) return;
  saveLocal(draftKey, null);
  location.reload();
});
onSubmit("save", async () => {
  const sheet = currentSheet();
  const saved = await (game
    ? guestApi.put("/library/sheets/{game}", { game }, sheet)
    : guestApi.post("/library/sheets", {}, sheet));
  saveLocal(draftKey, null);
  if (!game)
    saveLocal("last event", { event: sheet.event, word_list: sheet.word_list, rules: sheet.rules });
  location.assign(`/analysis/${saved.game.id}`);
});

/** @param {Api["ScoreSheetForm"]} sheet */
function load(sheet) {
  const order = ["Went first", "Went second", "Third", "Fourth"];
  const players = sheet.players.map((value, n) =>
    labelled(order[n], h("input", { value, maxlength: 100, placeholder: `Player ${n + 1}` })),
  );
  fill(byId("players"), players);
  const { event, round, date, word_list, rules, board: size, notes } = sheet;
  const values = { event, round, date, word_list, rules, board: size, notes };
  for (const [name, value] of Object.entries(values)) if (value) field(heading, name).value = value;
  version = sheet.version;
  rows.load(sheet.rows);
  rows.onChange = () => {
    edits++;
    saveLocal(draftKey, currentSheet());
    readSoon();
  };
  reportErrors(read, problem);
}

/** @returns {Api["ScoreSheetForm"]} */
function currentSheet() {
  const { date, rules, board: size, ...labels } = formValues(heading);
  const players = [...byId("players").querySelectorAll("input")].map((input) => input.value);
  const entries = rows.rows.map((row) => row.toJSON()).slice(0, -1);
  const sheet = { ...labels, players, rows: entries, version };
  return { ...sheet, date: date || null, rules: rules || null, board: size ? "super" : null };
}

async function read() {
  const [sheet, editsSent] = [currentSheet(), edits];
  if (preview && editsSent === lastRead) return rows.annotate(preview);
  const found = await guestApi.post("/library/preview", { game }, sheet);
  if (editsSent !== edits) return;
  lastRead = editsSent;
  if (JSON.stringify(found.rules) !== JSON.stringify(preview?.rules))
    board = new Board(byId("board"), new Tiles(found.rules));
  preview = found;
  rows.names = sheet.players.map((name, n) => name.trim() || `Player ${n + 1}`);
  rows.annotate(found);
  const doubt = found.problem;
  byId("question").hidden = !doubt;
  fill(byId("question"), doubt && `Row ${doubt.row + 1} needs you: ${doubt.message}`);
  const lastTypedLine = Math.max(-1, ...found.rows.map((row) => row.line ?? -1));
  const closingLines = found.sheet.slice(lastTypedLine + 1);
  const totals = rows.names.map(
    (name, seat) => `${name} ${found.sheet.findLast((line) => line.seat === seat)?.total ?? 0}`,
  );
  const ending = [
    ...closingLines.map((line) => `${rows.names[line.seat]} ${line.text} ${signed(line.points)}.`),
    `Final score: ${totals.join(", ")}.`,
  ];
  fill(byId("ending"), [...(found.over ? ending : []), ...found.warnings.map(sentence)].join(" "));
  showBoard();
}

/**
 * Draws the board as it stands after a row.
 * @param {number} [row]
 * @param {Api["MoveView"]["placed"]} [instead] Another place for the row's word, to show faintly.
 */
function showBoard(row = rows.indexOf(document.activeElement), instead) {
  if (!preview) return;
  const line = (preview.rows[row]?.line ?? preview.sheet.length - 1) - Number(!!instead);
  const plays = preview.sheet
    .slice(0, line + 1)
    .filter((entry, n) => entry.kind === "play" && (!entry.withdrawn || n === line));
  const squares = preview.rules.squares.map((marks) => [...marks].map(() => ""));
  for (const [row, column, tile] of plays.flatMap((play) => play.placed))
    squares[row][column] = tile;
  const latest = toPlacedTiles(plays.at(-1)?.placed ?? []);
  board?.show({ board: squares, latest, ghosts: toPlacedTiles(instead ?? []) });
}
