import { call, get, me, ApiError, send, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, button, byId, fill, find, h } from "/static/core/dom.js";
import { addOptions, debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";
import { painted, PLAIN, resized } from "../drawing.js";
import { easel } from "../easel.js";

/** @typedef {Api["Drawing"]} Drawing */

const [page, opener] = [form("workshop"), find("#open", HTMLSelectElement)];
const problem = find(".problem", HTMLElement, page);
const [columns, rows] = [field(page, "columns"), field(page, "rows")];
let [id, yours, mark] = [page.dataset.design ?? "", false, "="];
/** @type {Drawing} */
let drawing;
/** @type {Drawing[]} */
const earlier = [];
const draft = () => `workshop ${id}`;
const drawBoard = easel((square, isNewStroke) =>
  change(painted(drawing, square, mark, find("#mirror", HTMLInputElement).checked), isNewStroke),
);
const checkSoon = debounce(check, 400);

for (const brush of all(".brush")) {
  brush.addEventListener("click", () => {
    mark = brush.dataset.mark ?? PLAIN;
    for (const one of all(".brush")) one.ariaPressed = `${one === brush}`;
  });
}
for (const size of [columns, rows]) {
  size.addEventListener(
    "change",
    () => size.reportValidity() && change(resized(drawing, +columns.value, +rows.value)),
  );
}
field(page, "name").addEventListener("input", () => {
  drawing = { ...drawing, name: field(page, "name").value };
  saveLocal(draft(), drawing);
});
field(page, "word_list").addEventListener("change", () => reportErrors(changeWordList, problem));
opener.addEventListener("change", () => reportErrors(open, problem));
onClick("clear", () =>
  change({ ...drawing, rows: drawing.rows.map(({ length }) => PLAIN.repeat(length)) }),
);
onClick("undo", () => setOut({ ...(earlier.pop() ?? drawing), name: drawing.name }));
onSubmit("workshop", () => save().then(() => toast("Saved.")));
onClick(
  "play",
  async () => page.reportValidity() && location.assign(`/?design=${await save()}`),
  problem,
);
onClick(
  "delete",
  async () => {
    if (
      !(await confirmDialog(
        `Delete “${drawing.name}”?`,
        "Games that were played on it keep it.",
        "Delete",
      ))
    )
      return;
    await call("DELETE", `/designs/${id}`);
    saveLocal(draft(), null);
    location.assign("/workshop");
  },
  problem,
);

reportErrors(async () => {
  const found = id ? await get(`/designs/${id}`) : { drawing: await pattern(0) };
  yours = !!found.yours;
  setOut(loadLocal(draft()) ?? found.drawing);
  await listDesigns();
}, byId("board"));

/**
 * @param {number} which
 * @param {string | null} [word_list]
 * @returns {Promise<Drawing>}
 */
async function pattern(which, word_list) {
  return { ...(await get(withQuery("/designs/patterns", { word_list })))[which], name: "" };
}

async function listDesigns() {
  /** @type {Api["DesignView"][]} */
  const own = me.kind ? await get("/designs") : [];
  fill(opener);
  addOptions(opener, [
    ["", "Open…"],
    ["0", "New, from the standard board"],
    ["1", "New, from 21 × 21"],
  ]);
  for (const one of own) addOptions(opener, [[`${one.id}`, one.drawing.name]]);
  Object.assign(byId("file"), { href: `/api/designs/${id}/file`, hidden: !id });
  byId("delete").hidden = !yours;
  fill(byId("save"), id && !yours ? "Save a copy" : "Save");
}

async function open() {
  const chosen = opener.value;
  opener.value = "";
  if (chosen.length > 1) return location.assign(`/workshop?design=${chosen}`);
  const fresh = await pattern(Number(chosen), drawing.word_list);
  [id, yours] = ["", false];
  history.replaceState(null, "", "/workshop");
  earlier.push(drawing);
  setOut(fresh);
  return listDesigns();
}

async function changeWordList() {
  const usual = await pattern(0, field(page, "word_list").value);
  const letters = (/** @type {Drawing} */ { tiles }) => tiles.map(({ letter }) => letter).join();
  const { tiles, blanks } = letters(usual) === letters(drawing) ? drawing : usual;
  earlier.push(drawing);
  setOut({ ...drawing, word_list: usual.word_list, tiles, blanks });
}

/** @param {Drawing} next */
function change(next, isNewStroke = true) {
  if (JSON.stringify(next) === JSON.stringify(drawing)) return;
  if (isNewStroke) earlier.push(drawing);
  show(next);
  saveLocal(draft(), next);
}

/** @param {Drawing} next */
function show(next) {
  drawing = next;
  drawBoard(next);
  [columns.value, rows.value] = [`${next.rows[0].length}`, `${next.rows.length}`];
  button("undo").disabled = !earlier.length;
  const size = next.tiles.reduce((sum, { count }) => sum + count, next.blanks ?? 0);
  const points = next.tiles.reduce((sum, { count, points }) => sum + count * points, 0);
  fill(byId("tally"), `${pluralize(size, "tile")}, worth ${points}`);
  checkSoon();
}

/**
 * With the fields too, which are otherwise left alone while they are typed in.
 * @param {Drawing} next
 */
function setOut(next) {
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
  fill(
    byId("kinds"),
    kinds,
    h(
      "div",
      {},
      h("span", { class: "tile blank" }),
      box("Blanks", next.blanks ?? 0, (blanks) => ({ blanks })),
    ),
  );
  field(page, "name").value = next.name;
  field(page, "word_list").value = next.word_list ?? "";
  if (drawing) saveLocal(draft(), next);
  show(next);
}

async function check() {
  if (!(me.kind || earlier.length)) return; // a visitor who only looks need not become a guest
  const asked = drawing;
  const said = await send("POST", "/designs/check", asked).then(
    (/** @type {Api["DesignView"]} */ { notes }) =>
      notes.map((note) => h("p", { class: "notice info small" }, note)),
    (error) =>
      h(
        "p",
        { class: "notice small" },
        error instanceof ApiError && error.status === 422
          ? `This cannot be played: ${error.message}.`
          : sentence(error.message),
      ),
  );
  if (asked.rows === drawing.rows && asked.tiles === drawing.tiles) fill(byId("verdict"), said);
}

async function save() {
  const saved = await (yours
    ? call("PUT", `/designs/${id}`, drawing)
    : send("POST", "/designs", drawing));
  saveLocal(draft(), null);
  [id, yours] = [saved.id, true];
  history.replaceState(null, "", `/workshop?design=${id}`);
  await listDesigns();
  return id;
}
