/** The board editor, in which the user sets up any position to analyse. */

import { Board } from "/static/core/board/board.js";
import { isFreeKey } from "/static/core/board/keyboard.js";
import { showUnseen } from "/static/core/board/panels.js";
import { isSameSquare, step } from "/static/core/board/scoring.js";
import { BLANK, joinTiles, subtractTiles, Tiles } from "/static/core/board/tiles.js";
import { api, withQuery } from "/static/core/api.js";
import { byId, fill, h, icon } from "/static/core/dom.js";
import { debounce, field, form, onClick, onSubmit, formValues } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { offerWordLists } from "../word-list-question.js";

const fields = form("set-up");
const problem = fields.querySelector(".problem");
const query = new URLSearchParams(location.search);
/** The game whose board, tiles and rules the position keeps, if it came from one. */
const game = query.get("game");
/** @type {{ board: Board, squares: string[][], operations: string } | undefined} */
let editor;
/** @type {(import("/static/core/board/scoring.js").Square & { down: boolean }) | null} */
let arrow = null;
let nextIsBlank = false;
/** Saves the position for a reload or Back. Safari limits how often the history may be changed. */
const saveToHistory = debounce(
  () => history.replaceState({ squares: editor?.squares, values: formValues(fields) }, ""),
  300,
);

const byTouch = matchMedia("(pointer: coarse)").matches;
byId("keyboard-help").hidden = byTouch;
byId("touch-help").hidden = !byTouch;
byId("size").hidden = !!game;

reportErrors(async () => {
  await offerWordLists(fields, true);
  const cgp = query.get("cgp");
  const { squares, values } = history.state ?? {};
  for (const [name, value] of Object.entries(values ?? {}))
    Object.assign(field(fields, name), name === "large" ? { checked: true } : { value });
  if (squares || !(cgp && (await reportErrors(() => load(cgp), problem))))
    await rebuildBoard(squares);
}, byId("board"));

onClick("clear", () => change((squares) => squares.forEach((row) => row.fill(""))));
onSubmit("set-up", async () => {
  const { position } = await readPosition(toCgp());
  location.assign(withQuery("/analysis/position", { cgp: position.cgp, game }));
});
for (const name of ["word_list", "large"])
  field(fields, name).addEventListener("change", () => reportErrors(rebuildBoard, problem));
fields.addEventListener("input", () => change());
addEventListener("keydown", (event) => {
  if (isFreeKey(event) && handleKey(event)) event.preventDefault();
});

/** @param {string} cgp Read with the word list that is chosen in the form. */
function readPosition(cgp) {
  const word_list = field(fields, "word_list").value;
  return api.post("/analysis/position", {}, { cgp, game, word_list });
}

/** @param {string} cgp */
async function load(cgp) {
  const details = await api.post("/analysis/position", {}, { cgp, game });
  const { position, word_list, stands_in_for: missing } = details;
  const { racks, scores, board } = position;
  const values = {
    rack: joinTiles(racks[0]),
    other: joinTiles(racks[1]),
    score: scores[0],
    against: scores[1],
    scoreless: cgp.trim().split(/\s+/)[3],
    word_list,
  };
  for (const [name, value] of Object.entries(values)) field(fields, name).value = `${value}`;
  field(fields, "large").checked = board.length > 15;
  if (missing) toast(`This site has no list called ${missing}, so ${word_list} is chosen.`);
  showBoard(details, board);
}

/**
 * Makes a new board for the chosen word list and size, and keeps the tiles that still fit on it.
 * @param {string[][]} [squares]
 */
async function rebuildBoard(squares = editor?.squares) {
  const size = field(fields, "large").checked ? 21 : 15;
  const empty = `${Array(size).fill(size).join("/")} / 0/0 0`;
  const details = await readPosition((game && query.get("cgp")) || empty);
  const { letter } = new Tiles(details.rules);
  const kept = (/** @type {string | undefined} */ tile) => (tile && letter(tile) ? tile : "");
  const board = details.position.board.map((row, r) => row.map((_, c) => kept(squares?.[r]?.[c])));
  showBoard(details, board);
}

/**
 * @param {Api["PositionDetails"]} details
 * @param {string[][]} squares
 */
function showBoard({ rules, position }, squares) {
  const tiles = new Tiles(rules);
  const board = new Board(byId("board"), tiles);
  // The CGP's operations carry the rules. Its last move, `lm`, no longer applies after an edit.
  const [, , , , ...words] = position.cgp.split(" ");
  const operations = words.join(" ").replace(/lm [^;]*;/, "");
  [editor, arrow] = [{ board, squares, operations }, null];
  board.arrowKeysMove = () => ((arrow = null), change(), true);
  board.grid.addEventListener("click", (event) => placeArrow(board.squareOf(event.target)));
  const keys = [...tiles.letters, BLANK].map((letter) => {
    const key = tiles.element(letter, "", "button");
    key.addEventListener("click", () => {
      if (letter === BLANK) nextIsBlank = !nextIsBlank;
      else typeLetter(letter, nextIsBlank);
      keys[keys.length - 1].ariaPressed = `${nextIsBlank}`;
    });
    return key;
  });
  const eraser = { class: "button little square", "aria-label": "Clear the square" };
  fill(byId("palette"), keys, h("button", { ...eraser, onclick: erase }, icon("cross")));
  change();
}

/** @param {(squares: string[][]) => unknown} [work] Edits the squares before they are redrawn. */
function change(work) {
  if (!editor) return;
  const { board, squares } = editor;
  work?.(squares);
  if (arrow) board.activate(arrow);
  board.show({ board: squares, arrow });
  for (const name of ["rack", "other"]) field(fields, name).lang = board.tiles.language;
  const typed = board.tiles.upper(field(fields, "rack").value);
  const rack = [...typed.matchAll(/\[([^\]]+)\]|[^\s]/g)].map((match) => match[1] ?? match[0]);
  const onBoard = squares.flat().filter(Boolean);
  const bag = Math.max(board.tiles.without(onBoard).length - 14, 0);
  const onRack = rack.filter((tile) => tile === BLANK || board.tiles.letter(tile));
  showUnseen(board.tiles, board.tiles.without([...onBoard, ...onRack]), bag);
  const surplus = subtractTiles(onBoard.map(board.tiles.onRack), board.tiles.without([]));
  const lacking = [...new Set(surplus)].join(", ");
  fill(byId("surplus"), lacking && `The tile set has no more ${lacking}.`);
  saveToHistory();
}

/** @param {import("/static/core/board/scoring.js").Square | null} square */
function placeArrow(square) {
  const again = isSameSquare(arrow, square);
  change(() => (arrow = !square || (again && arrow?.down) ? null : { ...square, down: again }));
}

/**
 * @param {string} letter
 * @param {boolean} asBlank
 */
function typeLetter(letter, asBlank) {
  change((squares) => {
    if (!editor) return;
    const at = arrow ?? { ...editor.board.active, down: false };
    if (squares[at.row]?.[at.column] === undefined) return;
    squares[at.row][at.column] = asBlank ? editor.board.tiles.blankFor(letter) : letter;
    [arrow, nextIsBlank] = [{ ...step(at, at.down), down: at.down }, false];
  });
}

function erase() {
  const at = editor?.board.active;
  change((squares) => at && (squares[at.row][at.column] = ""));
}

/** @param {KeyboardEvent} event */
function handleKey({ key, shiftKey, target }) {
  if (!editor || !(arrow || target === editor.board.grid)) return false;
  const letter = editor.board.tiles.typedAs(key);
  if (letter) typeLetter(letter, shiftKey);
  else if (key === "Enter" || key === " ") placeArrow(editor.board.active);
  else if (key === "Escape") placeArrow(null);
  else if (key === "Backspace" || key === "Delete") {
    const before = key === "Backspace" && arrow && step(arrow, arrow.down, -1);
    if (arrow && before && editor.board.cellAt(before))
      change(() => Object.assign(arrow ?? {}, before));
    erase();
  } else return false;
  return true;
}

function toCgp() {
  const { rack, other, score, against, scoreless } = formValues(fields);
  const spaced = editor?.squares.map((row) => joinTiles(row.map((tile) => tile || " ")));
  const board = spaced?.join("/").replace(/ +/g, (gap) => `${gap.length}`);
  const racks = [rack, other].map((text) => editor?.board.tiles.upper(text.replace(/[\s/]/g, "")));
  const numbers = [score, against, scoreless].map((text) => Math.trunc(Number(text)) || 0);
  return `${board} ${racks.join("/")} ${numbers[0]}/${numbers[1]} ${numbers[2]} ${editor?.operations}`;
}
