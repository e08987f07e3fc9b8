/** The workshop's page. Unsaved changes to a design are kept in the browser's storage. */

import { api, ApiError, guestApi, me } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, button, byId, fill, find, h } from "/static/core/dom.js";
import { addOptions, debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";
import { paintSquare, PLAIN, resizeBoard } from "../board-edits.js";
import { createBoardPainter } from "../board-painter.js";

/** @typedef {Api["DesignDraft"]} Drawing */

const [page, opener] = [form("workshop"), find("#open", HTMLSelectElement)];
const problem = find(".problem", HTMLElement, page);
const [columns, rows] = [field(page, "columns"), field(page, "rows")];
let [id, yours, mark] = [page.dataset.design ?? "", false, "="];
/** @type {Drawing} */
let drawing;
/** @type {Drawing[]} */
const undoStack = [];
const storageKey = () => `workshop ${id}`;
const drawBoard = createBoardPainter((square, isNewStroke) =>
  change(
    paintSquare(drawing, square, mark, find("#mirror", HTMLInputElement).checked),
    isNewStroke,
  ),
);
const checkSoon = debounce(check, 400);

for (const brush of all(".brush")) {
  brush.addEventListener("click", () => {
    mark = brush.dataset.mark ?? PLAIN;
    for (const other of all(".brush")) other.ariaPressed = `${other === brush}`;
  });
}
for (const size of [columns, rows]) {
  size.addEventListener(
    "change",
    () => size.reportValidity() && change(resizeBoard(drawing, +columns.value, +rows.value)),
  );
}
field(page, "name").addEventListener("input", () => {
  drawing = { ...drawing, name: field(page, "name").value };
  saveLocal(storageKey(), drawing);
});
field(page, "word_list").addEventListener("change", () => reportErrors(changeWordList, problem));
opener.addEventListener("change", () => reportErrors(open, problem));
onClick("clear", () =>
  change({ ...drawing, rows: drawing.rows.map(({ length }) => PLAIN.repeat(length)) }),
);
onClick("undo", () => showWithFields({ ...(undoStack.pop() ?? drawing), name: drawing.name }));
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
  const fresh = await loadPattern(Number(chosen), drawing.word_list);
  [id, yours] = ["", false];
  history.replaceState(null, "", "/workshop");
  undoStack.push(drawing);
  showWithFields(fresh);
  return listDesigns();
}

async function changeWordList() {
  const usual = await loadPattern(0, field(page, "word_list").value);
  const letters = (/** @type {Drawing} */ { tiles }) => tiles.map(({ letter }) => letter).join();
  const { tiles, blanks } = letters(usual) === letters(drawing) ? drawing : usual;
  undoStack.push(drawing);
  showWithFields({ ...drawing, word_list: usual.word_list, tiles, blanks });
}

/** @param {Drawing} next */
function change(next, isNewStroke = true) {
  if (JSON.stringify(next) === JSON.stringify(drawing)) return;
  if (isNewStroke) undoStack.push(drawing);
  show(next);
  saveLocal(storageKey(), next);
}

/** @param {Drawing} next */
function show(next) {
  drawing = next;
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
 * @param {Drawing} next
 */
function showWithFields(next) {
  /** @type {(label: string, value: number, put: (value: number) => Partial<Drawing>) => HTMLElement} */
  const box = (label, value, put) =>
    h("input", {
      type: "number",
      min: 0,
      max: 255,
      value,
      "aria-label": label,
      oninput: ({ target }) => change({ ...drawing, ...put(Math.round(+target.value)) }),
    });
  const kinds = next.tiles.map((kind, at) =>
    h(
      "div",
      {},
      h("span", { class: `tile ${kind.letter.length > 1 ? "long" : ""}` }, kind.letter),
      /** @type {const} */ (["count", "points"]).map((name) =>
        box(`${kind.letter}: ${name}`, kind[name], (value) => ({
          tiles: drawing.tiles.with(at, { ...drawing.tiles[at], [name]: value }),
        })),
      ),
    ),
  );
  const blankCount = box("Blanks", next.blanks ?? 0, (blanks) => ({ blanks }));
  fill(byId("kinds"), kinds, h("div", {}, h("span", { class: "tile blank" }), blankCount));
  field(page, "name").value = next.name;
  field(page, "word_list").value = next.word_list ?? "";
  if (drawing) saveLocal(storageKey(), next);
  show(next);
}

async function check() {
  if (!(me.kind || undoStack.length)) return; // a visitor who only looks need not become a guest
  const checked = drawing;
  const verdict = await guestApi.post("/designs/check", {}, checked).then(
    ({ notes }) => notes.map((note) => h("p", { class: "notice info small" }, note)),
    (error) => {
      const prefix =
        error instanceof ApiError && error.status === 422 ? "This cannot be played: " : "";
      return h("p", { class: "notice small" }, sentence(prefix + error.message));
    },
  );
  if (checked.rows === drawing.rows && checked.tiles === drawing.tiles)
    fill(byId("verdict"), verdict);
}

async function saveAndPlay() {
  if (page.reportValidity()) location.assign(`/?design=${await save()}`);
}

async function deleteDesign() {
  const text = "Games that were played on it keep it.";
  if (!(await confirmDialog(`Delete “${drawing.name}”?`, text, "Delete"))) return;
  await api.delete("/designs/{design}", { design: id });
  saveLocal(storageKey(), null);
  location.assign("/workshop");
}

async function save() {
  const saved = await (yours
    ? api.put("/designs/{design}", { design: id }, drawing)
    : guestApi.post("/designs", {}, drawing));
  saveLocal(storageKey(), null);
  [id, yours] = [saved.id ?? "", true];
  history.replaceState(null, "", `/workshop?design=${id}`);
  await listDesigns();
  return id;
}
