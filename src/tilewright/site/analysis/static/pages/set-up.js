import { Board } from "/static/core/board/board.js";
import { isFreeKey } from "/static/core/board/keyboard.js";
import { showUnseen } from "/static/core/board/panels.js";
import { isSameSquare, step } from "/static/core/board/scoring.js";
import { BLANK, joinTiles, subtractTiles, Tiles } from "/static/core/board/tiles.js";
import { call, get, withQuery } from "/static/core/api.js";
import { byId, fill, h, icon } from "/static/core/dom.js";
import {
  addOptions,
  debounce,
  field,
  form,
  onClick,
  onSubmit,
  formValues,
} from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";

const fields = form("set-up");
const problem = fields.querySelector(".problem");
const query = new URLSearchParams(location.search);
/** The game whose board, tiles and rules the position keeps, if it came from one. */
const game = query.get("game");
/** @type {{ board: Board, squares: string[][], operations: string } | undefined} */
let table;
/** @type {(import("/static/core/board/scoring.js").Square & { down: boolean }) | null} */
let arrow = null;
let nextIsBlank = false;
/** So that a reload or a step back finds it again. Safari allows only a few of these a second. */
const remember = debounce(
  () => history.replaceState({ squares: table?.squares, values: formValues(fields) }, ""),
  300,
);

const byTouch = matchMedia("(pointer: coarse)").matches;
byId("keyboard-help").hidden = byTouch;
byId("touch-help").hidden = !byTouch;
byId("size").hidden = !!game;

reportErrors(async () => {
  /** @type {Api["GameOptions"]} */
  const { word_lists: lists } = await get("/choices");
  addOptions(
    field(fields, "word_list"),
    lists.toSorted((a, b) => Number(b.default) - Number(a.default)).map(({ name }) => name),
  );
  const cgp = query.get("cgp");
  const { squares, values } = history.state ?? {};
  for (const [name, value] of Object.entries(values ?? {})) {
    Object.assign(field(fields, name), name === "large" ? { checked: true } : { value });
  }
  if (squares || !(cgp && (await reportErrors(() => load(cgp), problem)))) await setOut(squares);
}, byId("board"));

onClick("clear", () => change((squares) => squares.forEach((row) => row.fill(""))));
onSubmit("set-up", async () => {
  const { position } = await call("POST", "/analysis/position", {
    cgp: cgpOf(),
    game,
    word_list: field(fields, "word_list").value,
  });
  location.assign(withQuery("/analysis/position", { cgp: position.cgp, game }));
});
for (const name of ["word_list", "large"])
  field(fields, name).addEventListener("change", () => reportErrors(setOut, problem));
fields.addEventListener("input", () => change(() => {}));
addEventListener(
  "keydown",
  (event) => isFreeKey(event) && takeKey(event) && event.preventDefault(),
);

/** @param {string} cgp */
async function load(cgp) {
  /** @type {Api["PositionDetails"]} */
  const found = await call("POST", "/analysis/position", { cgp, game });
  const { racks, scores, board } = found.position;
  const values = {
    rack: joinTiles(racks[0]),
    other: joinTiles(racks[1]),
    score: scores[0],
    against: scores[1],
    scoreless: cgp.trim().split(/\s+/)[3],
    word_list: found.word_list,
  };
  for (const [name, value] of Object.entries(values)) field(fields, name).value = `${value}`;
  field(fields, "large").checked = board.length > 15;
  if (found.stands_in_for)
    toast(`This site has no list called ${found.stands_in_for}, so ${found.word_list} is chosen.`);
  open(found, board);
}

/**
 * A board for the chosen word list and size, with whatever tiles still fit on it.
 * @param {string[][]} [squares]
 */
async function setOut(squares = table?.squares) {
  const size = field(fields, "large").checked ? 21 : 15;
  const empty = `${Array(size).fill(size).join("/")} / 0/0 0`;
  const cgp = (game && query.get("cgp")) || empty;
  /** @type {Api["PositionDetails"]} */
  const found = await call("POST", "/analysis/position", {
    cgp,
    game,
    word_list: field(fields, "word_list").value,
  });
  const { letter } = new Tiles(found.rules);
  const kept = (/** @type {string | undefined} */ tile) => (tile && letter(tile) ? tile : "");
  open(
    found,
    found.position.board.map((row, r) => row.map((_, c) => kept(squares?.[r]?.[c]))),
  );
}

/**
 * @param {Api["PositionDetails"]} described
 * @param {string[][]} squares
 */
function open({ rules, position }, squares) {
  const tiles = new Tiles(rules);
  const board = new Board(byId("board"), tiles);
  const operations = position.cgp
    .split(" ")
    .slice(4)
    .join(" ")
    .replace(/lm [^;]*;/, "");
  [table, arrow] = [{ board, squares, operations }, null];
  board.arrowKeysMove = () => ((arrow = null), change(() => {}), true);
  board.grid.addEventListener("click", (event) => point(board.squareOf(event.target)));
  const keys = [...tiles.letters, BLANK].map((letter) => {
    const key = tiles.element(letter, "", "button");
    key.addEventListener("click", () =>
      letter === BLANK ? (nextIsBlank = !nextIsBlank) : type(letter, nextIsBlank),
    );
    key.addEventListener("click", () => (keys[keys.length - 1].ariaPressed = `${nextIsBlank}`));
    return key;
  });
  fill(
    byId("palette"),
    keys,
    h(
      "button",
      { class: "button little square", "aria-label": "Clear the square", onclick: erase },
      icon("cross"),
    ),
  );
  change(() => {});
}

/** @param {(squares: string[][]) => unknown} work */
function change(work) {
  if (!table) return;
  const { board, squares } = table;
  work(squares);
  if (arrow) board.activate(arrow);
  board.show({ board: squares, arrow });
  for (const name of ["rack", "other"]) field(fields, name).lang = board.tiles.language;
  const rack = [
    ...board.tiles.upper(field(fields, "rack").value).matchAll(/\[([^\]]+)\]|[^\s]/g),
  ].map((found) => found[1] ?? found[0]);
  const onBoard = squares.flat().filter(Boolean);
  const bag = Math.max(board.tiles.without(onBoard).length - 14, 0);
  showUnseen(
    board.tiles,
    board.tiles.without([
      ...onBoard,
      ...rack.filter((tile) => tile === BLANK || board.tiles.letter(tile)),
    ]),
    bag,
  );
  const surplus = subtractTiles(onBoard.map(board.tiles.onRack), board.tiles.without([]));
  byId("surplus").textContent = surplus.length
    ? `The tile set has no more ${[...new Set(surplus)].join(", ")}.`
    : "";
  remember();
}

/** @param {import("/static/core/board/scoring.js").Square | null} square */
function point(square) {
  const again = isSameSquare(arrow, square);
  change(() => (arrow = !square || (again && arrow?.down) ? null : { ...square, down: again }));
}

/**
 * @param {string} letter
 * @param {boolean} asBlank
 */
function type(letter, asBlank) {
  change((squares) => {
    if (!table) return;
    const at = arrow ?? { ...table.board.active, down: false };
    if (squares[at.row]?.[at.column] === undefined) return;
    squares[at.row][at.column] = asBlank ? table.board.tiles.blankFor(letter) : letter;
    [arrow, nextIsBlank] = [{ ...step(at, at.down), down: at.down }, false];
  });
}

function erase() {
  change((squares) => table && (squares[table.board.active.row][table.board.active.column] = ""));
}

/** @param {KeyboardEvent} event */
function takeKey({ key, shiftKey, target }) {
  if (!table || !(arrow || target === table.board.grid)) return false;
  const letter = table.board.tiles.typedAs(key);
  if (letter) type(letter, shiftKey);
  else if (key === "Enter" || key === " ") point(table.board.active);
  else if (key === "Escape") point(null);
  else if (key === "Backspace" || key === "Delete") {
    const before = key === "Backspace" && arrow && step(arrow, arrow.down, -1);
    if (arrow && before && table.board.cellAt(before))
      change(() => Object.assign(arrow ?? {}, before));
    erase();
  } else return false;
  return true;
}

function cgpOf() {
  const { rack, other, score, against, scoreless } = formValues(fields);
  const rows = table?.squares.map((row) =>
    joinTiles(row.map((tile) => tile || " ")).replace(/ +/g, (gap) => `${gap.length}`),
  );
  const racks = [rack, other].map((tiles) => table?.board.tiles.upper(tiles.replace(/[\s/]/g, "")));
  const numbers = [score, against, scoreless].map((text) => Math.trunc(Number(text)) || 0);
  return `${rows?.join("/")} ${racks.join("/")} ${numbers[0]}/${numbers[1]} ${numbers[2]} ${table?.operations}`;
}
