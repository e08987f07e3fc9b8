/** The workshop's page. Unsaved changes to a design are kept in the browser's storage. */

import { api, guestApi, me } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, button, byId, fill, find, h } from "/static/core/dom.js";
import { addOptions, debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";
import { paintSquare, PLAIN, resizeBoard } from "../board-edits.js";
import { createBoardPainter } from "../board-painter.js";

/** @typedef {Api["DesignDraft"]} Draft */

const [page, opener] = [form("workshop"), find("#open", HTMLSelectElement)];
const problem = find(".problem", HTMLElement, page);
const [columns, rows] = [field(page, "columns"), field(page, "rows")];
let [id, yours, mark] = [page.dataset.design ?? "", false, "="];
/** @type {Draft} */
let draft;
/** @type {Draft[]} */
const undoStack = [];
const storageKey = () => `workshop ${id}`;
const mirror = find("#mirror", HTMLInputElement);
const drawBoard = createBoardPainter((square, isNewStroke) =>
  change(paintSquare(draft, square, mark, mirror.checked), isNewStroke),
);
const checkSoon = debounce(check, 400);

for (const brush of all(".brush")) {
  brush.addEventListener("click", () => {
    mark = brush.dataset.mark ?? PLAIN;
    for (const other of all(".brush")) other.ariaPressed = `${other === brush}`;
  });
}
const resize = () => change(resizeBoard(draft, +columns.value, +rows.value));
for (const size of [columns, rows])
  size.addEventListener("change", () => size.reportValidity() && resize());
field(page, "name").addEventListener("input", () => {
  draft = { ...draft, name: field(page, "name").value };
  saveLocal(storageKey(), draft);
});
field(page, "word_list").addEventListener("change", () => reportErrors(changeWordList, problem));
opener.addEventListener("change", () => reportErrors(open, problem));
onClick("clear", () =>
  change({ ...draft, rows: draft.rows.map(({ length }) => PLAIN.repeat(length)) }),
);
onClick("undo", () => showWithFields({ ...(undoStack.pop() ?? draft), name: draft.name }));
onSubmit("workshop", () => save().then(() => toast("Saved.")));
onClick("play", saveAndPlay, problem);
onClick("delete", deleteDesign, problem);

reportErrors(async () => {
  const saved = id ? await api.get("/designs/{design}", { design: id }) : null;
  yours = !!saved?.yours;
  showWithFields(loadLocal(storageKey()) ?? saved?.drawing ?? (await loadPattern(0)));
  await listDesigns();
}, byId("board"));

/**
 * @param {number} which 0 for the standard board, or 1 for the large one.
 * @param {string | null} [word_list]
 */
async function loadPattern(which, word_list) {
  return { ...(await api.get("/designs/patterns", { word_list }))[which], name: "" };
}

async function listDesigns() {
  const own = me.kind ? await api.get("/designs") : [];
  fill(opener);
  addOptions(opener, [
    ["", "Open…"],
    ["0", "New, from the standard board"],
    ["1", "New, from 21 × 21"],
  ]);
  for (const design of own) addOptions(opener, [[`${design.id}`, design.drawing.name]]);
  const href = api.url("/designs/{design}/file", { design: id });
  Object.assign(byId("file"), { href, hidden: !id });
  byId("delete").hidden = !yours;
  fill(byId("save"), id && !yours ? "Save a copy" : "Save");
}

async function open() {
  const chosen = opener.value;
  opener.value = "";
  if (chosen.length > 1) return location.assign(`/workshop?design=${chosen}`);
  const fresh = await loadPattern(Number(chosen), draft.word_list);
  [id, yours] = ["", false];
  history.replaceState(null, "", "/workshop");
  undoStack.push(draft);
  showWithFields(fresh);
  return listDesigns();
}

async function changeWordList() {
  const usual = await loadPattern(0, field(page, "word_list").value);
  const letters = (/** @type {Draft} */ { tiles }) => tiles.map(({ letter }) => letter).join();
  const { tiles, blanks } = letters(usual) === letters(draft) ? draft : usual;
  undoStack.push(draft);
  showWithFields({ ...draft, word_list: usual.word_list, tiles, blanks });
}

/** @param {Draft} next */
function change(next, isNewStroke = true) {
  if (JSON.stringify(next) === JSON.stringify(draft)) return;
  if (isNewStroke) undoStack.push(draft);
  show(next);
  saveLocal(storageKey(), next);
}

/** @param {Draft} next */
function show(next) {
  draft = next;
  drawBoard(next);
  [columns.value, rows.value] = [`${next.rows[0].length}`, `${next.rows.length}`];
  button("undo").disabled = !undoStack.length;
  const size = next.tiles.reduce((sum, { count }) => sum + count, next.blanks ?? 0);
  const points = next.tiles.reduce((sum, { count, points }) => sum + count * points, 0);
  fill(byId("tally"), `${pluralize(size, "tile")}, worth ${points}`);
  checkSoon();
}

/**
 * Shows a draft and fills in its fields. `show` leaves them alone, since they may be in use.
 * @param {Draft} next
 */
function showWithFields(next) {
  /** @type {(label: string, value: number, put: (value: number) => Partial<Draft>) => HTMLElement} */
  const box = (label, value, put) => {
    const input = h("input", { type: "number", min: 0, max: 255, value, "aria-label": label });
    input.oninput = () => change({ ...draft, ...put(Math.round(+input.value)) });
    return input;
  };
  const kinds = next.tiles.map((kind, at) => {
    const tile = h("span", { class: `tile ${kind.letter.length > 1 ? "long" : ""}` }, kind.letter);
    /** @param {Partial<Api["DesignTile"]>} part */
    const edit = (part) => ({ tiles: draft.tiles.with(at, { ...draft.tiles[at], ...part }) });
    const count = box(`${kind.letter}: count`, kind.count, (count) => edit({ count }));
    const points = box(`${kind.letter}: points`, kind.points, (points) => edit({ points }));
    return h("div", {}, tile, count, points);
  });
  const blankCount = box("Blanks", next.blanks ?? 0, (blanks) => ({ blanks }));
  fill(byId("kinds"), kinds, h("div", {}, h("span", { class: "tile blank" }), blankCount));
  field(page, "name").value = next.name;
  field(page, "word_list").value = next.word_list ?? "";
  if (draft) saveLocal(storageKey(), next);
  show(next);
}

async function check() {
  if (!(me.kind || undoStack.length)) return; // a visitor who only looks need not become a guest
  const checked = draft;
  const verdict = await guestApi.post("/designs/check", {}, checked).then(
    ({ notes }) => notes.map((note) => h("p", { class: "notice info small" }, note)),
    ({ status, message }) => {
      const prefix = status === 422 ? "This cannot be played: " : "";
      return h("p", { class: "notice small" }, sentence(prefix + message));
    },
  );
  if (checked.rows === draft.rows && checked.tiles === draft.tiles) fill(byId("verdict"), verdict);
}

async function saveAndPlay() {
  if (page.reportValidity()) location.assign(`/?design=${await save()}`);
}

async function deleteDesign() {
  const text = "Games that were played on it keep it.";
  if (!(await confirmDialog(`Delete “${draft.name}”?`, text, "Delete"))) return;
  await api.delete("/designs/{design}", { design: id });
  saveLocal(storageKey(), null);
  location.assign("/workshop");
}

async function save() {
  const saved = await (yours
    ? api.put("/designs/{design}", { design: id }, draft)
    : guestApi.post("/designs", {}, draft));
  saveLocal(storageKey(), null);
  [id, yours] = [saved.id ?? "", true];
  history.replaceState(null, "", `/workshop?design=${id}`);
  await listDesigns();
  return id;
}
