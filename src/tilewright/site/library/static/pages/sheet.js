/** The page on which a score sheet is typed in or corrected. */

import { SheetEditor } from "../sheet-editor.js";
import { api, guestApi, me } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
import { labelled } from "/static/core/fields.js";
import { addOptions, field, form, onClick, onSubmit, formValues } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { today } from "/static/core/format.js";

const game = byId("entry").dataset.game || null;
const draftKey = `sheet ${game ?? "new"}`;
const heading = form("heading");
const problem = form("save").querySelector(".problem");
const editor = new SheetEditor(
  () => guestApi.post("/library/preview", { game }, currentSheet()),
  () => currentSheet().players.map((name, n) => name.trim() || `Player ${n + 1}`),
  problem,
);
/** @type {number | null | undefined} */
let version;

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

editor.onChange = () => saveLocal(draftKey, currentSheet());
heading.addEventListener("input", () => editor.rows.changed());
heading.addEventListener("submit", (event) => event.preventDefault());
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
  editor.load(sheet.rows);
}

/** @returns {Api["ScoreSheetForm"]} */
function currentSheet() {
  const { date, rules, board: size, ...labels } = formValues(heading);
  const players = [...byId("players").querySelectorAll("input")].map((input) => input.value);
  const sheet = { ...labels, players, rows: editor.entries, version };
  return { ...sheet, date: date || null, rules: rules || null, board: size ? "super" : null };
}
