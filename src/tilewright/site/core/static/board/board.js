/** Draws a board, as a grid that a screen reader can walk. */

import { fill, h, fillIfChanged } from "../dom.js";
import { nameOf, PREMIUMS, same } from "./scoring.js";

/** @typedef {import("./scoring.js").Square} Square */
/** @typedef {import("./scoring.js").Placed} Placed */
/**
 * @typedef {object} Scene
 * @property {string[][]} board
 * @property {Square[]} [latest]
 * @property {Placed[]} [tentative]
 * @property {Placed[]} [ghosts] A move that is only being shown.
 * @property {(Square & { down: boolean }) | null} [arrow]
 * @property {number} [score] Of the tentative tiles.
 */

const TIMES = ["", "", "double", "triple", "quadruple"];
/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /**
   * @param {HTMLElement} frame
   * @param {import("./tiles.js").Tiles} tiles
   */
  constructor(frame, tiles) {
    const { squares, start } = tiles.rules;
    this.tiles = tiles;
    this.active = { row: start[0], column: start[1] };
    this.cells = squares.map((marks, row) =>
      [...marks].map((mark, column) => cell(mark, { row, column })),
    );
    this.cellAt(this.active)?.classList.add("start");
    this.grid = h(
      "div",
      {
        class: "board",
        id: "squares",
        role: "grid",
        tabindex: 0,
        "aria-label": "Board",
        translate: "no",
      },
      this.cells.map((row) => h("div", { role: "row" }, row)),
    );
    /** @type {(kind: string, labels: (string | number)[]) => HTMLElement} */
    const axis = (kind, labels) =>
      h(
        "div",
        { class: `axis ${kind}`, "aria-hidden": "true" },
        labels.map((label) => h("span", {}, label)),
      );
    fill(
      frame,
      h(
        "div",
        { class: "board-inner", "--columns": squares[0].length },
        axis(
          "letters",
          this.cells[0].map((_, column) => nameOf({ row: 0, column })[0]),
        ),
        axis(
          "numbers",
          squares.map((_, row) => row + 1),
        ),
        this.grid,
      ),
    );
    this.activate(this.active);
    this.grid.addEventListener("keydown", (event) => this.walk(event));
  }

  /** Whether the arrow keys move about the board now. */
  walks = () => true;

  /** @param {Square} square */
  cellAt({ row, column }) {
    return /** @type {HTMLElement | undefined} */ (this.cells[row]?.[column]);
  }

  /** @param {EventTarget | null} target */
  squareOf(target) {
    const found = target instanceof Element && target.closest(".square-of-board");
    if (!(found instanceof HTMLElement)) return null;
    return { row: Number(found.dataset.row), column: Number(found.dataset.column) };
  }

  /**
   * Move the keyboard's place on the board.
   * @param {Square} square
   */
  activate(square) {
    const found = this.cellAt(square);
    if (!found) return;
    this.cellAt(this.active)?.classList.remove("active");
    this.active = { row: square.row, column: square.column };
    found.classList.add("active");
    this.grid.setAttribute("aria-activedescendant", found.id);
  }

  /** @param {Scene} scene */
  show({ board, latest = [], tentative = [], ghosts = [], arrow, score }) {
    const bubble = freeBeside(board, tentative, [...ghosts, arrow]);
    this.cells.forEach((cells, row) =>
      cells.forEach((element, column) => {
        /** @param {Square | null | undefined} square */
        const here = (square) => same(square, { row, column });
        const [fixed, held, ghost] = [board[row][column], tentative.find(here), ghosts.find(here)];
        const tile = fixed || held?.tile || ghost?.tile;
        const look = fixed ? (latest.some(here) ? "latest" : "") : held ? "tentative" : "ghost";
        const points = here(bubble) ? score : undefined;
        element.classList.toggle("covered", !!tile);
        element.classList.toggle("arrow", here(arrow));
        element.classList.toggle("down", here(arrow) && !!arrow?.down);
        const typing = here(arrow) && `typing ${arrow?.down ? "down" : "across"}`;
        fillIfChanged(element, [tile, look, points, typing], () => {
          const what = tile ? [this.tiles.spoken(tile), look] : [element.dataset.about, typing];
          element.ariaLabel = [nameOf({ row, column }), ...what].filter(Boolean).join(", ");
          return [
            tile && this.tiles.element(tile, look),
            points !== undefined && h("span", { class: "preview", "data-score": points }),
          ];
        });
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const way = ARROW_KEYS[event.key];
    if (!way || !this.walks() || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.activate({ row: this.active.row + way[0], column: this.active.column + way[1] });
  }
}

/**
 * @param {string} mark
 * @param {Square} square
 */
function cell(mark, square) {
  const [letter, word] = PREMIUMS[mark] ?? [1, 1];
  const label = word > 1 ? `${word}W` : letter > 1 ? `${letter}L` : null;
  const about = label && `${TIMES[letter * word]} ${word > 1 ? "word" : "letter"}`;
  return h("div", {
    class: "square-of-board",
    role: "gridcell",
    id: `square-${nameOf(square)}`,
    "data-row": square.row,
    "data-column": square.column,
    "data-label": label,
    "data-premium": mark === "#" ? "blocked" : label,
    "data-about": mark === "#" ? "blocked" : about,
  });
}

/**
 * The empty square nearest to a play's first tile, where its score hides no letter.
 * @param {string[][]} board
 * @param {Square[]} play
 * @param {(Square | null | undefined)[]} taken
 */
function freeBeside(board, play, taken) {
  const [first] = play.toSorted((a, b) => a.row - b.row || a.column - b.column);
  if (!first) return null;
  /** @param {Square} square */
  const distance = ({ row, column }) => Math.hypot(row - first.row, column - first.column);
  return board
    .flatMap((tiles, row) => tiles.flatMap((tile, column) => (tile ? [] : { row, column })))
    .sort((a, b) => distance(a) - distance(b))
    .find((square) => ![...play, ...taken].some((other) => same(other, square)));
}
