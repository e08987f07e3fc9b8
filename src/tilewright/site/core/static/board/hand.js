/** A player's own tiles: their order on the rack, and those that are tentatively on the board. */

import { same, step } from "./scoring.js";
import { BLANK, less, shuffled } from "./tiles.js";

/** @typedef {import("./scoring.js").Square} Square */
/** @typedef {import("./scoring.js").Placed} Placed */
/**
 * @typedef {object} Piece
 * @property {string} tile As it is on the rack.
 * @property {Placed | null} at As it is on the board.
 * @property {number} when The order in which they were put there.
 */

export const ORDERS = /** @type {const} */ (["alphabetical", "vowels first", "by points"]);

export class Hand {
  /** @param {import("./tiles.js").Tiles} tiles */
  constructor(tiles) {
    this.tiles = tiles;
    this.board = tiles.rules.squares.map((marks) => [...marks].map(() => ""));
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {(Square & { down: boolean }) | null} */
    this.arrow = null;
    /** @type {Placed[]} What the opponent's play pushed off, in case that is challenged off. */
    this.displaced = [];
    /** @type {string[]} The rack before one's own last play, in case that is. */
    this.earlier = [];
    /** @type {typeof ORDERS[number]} */
    this.order = "alphabetical";
  }

  get onBoard() {
    return this.pieces.filter((piece) => piece.at).sort((one, other) => one.when - other.when);
  }

  get placed() {
    return this.onBoard.flatMap((piece) => piece.at ?? []);
  }

  /**
   * Take the game's word for what there is, and keep all of the arrangement that still fits it.
   * @param {string[][]} board
   * @param {string[]} rack
   */
  update(board, rack) {
    const before = this.board;
    const held = this.pieces.map((piece) => piece.tile);
    this.board = board;
    if (less(held, rack).length || less(rack, held).length) {
      this.redraw(rack);
    } else if (this.placed.some((one) => touchesNewTile(one, before, board))) {
      const displaced = this.placed;
      this.recall();
      this.displaced = displaced;
    } else if (before.flat().some((tile, n) => tile && !board.flat()[n]) && !this.placed.length) {
      this.lay(this.displaced);
    }
    if (this.arrow && !this.isFree(this.arrow)) this.arrow = null;
  }

  /** @param {string[]} rack */
  redraw(rack) {
    const cameBack = !less(rack, this.earlier).length && rack.length === this.earlier.length;
    if (this.placed.length && !cameBack) this.earlier = this.pieces.map((piece) => piece.tile);
    const { earlier } = this;
    if (earlier.length === rack.length && !less(earlier, rack).length) {
      this.pieces = earlier.map((tile) => ({ tile, at: null, when: 0 }));
      return this.recall();
    }
    let drawn = rack;
    const kept = new Set();
    for (const piece of this.pieces) {
      if (piece.at || !drawn.includes(piece.tile)) continue;
      kept.add(piece);
      drawn = less(drawn, [piece.tile]);
    }
    const added = drawn.map((tile) => ({ tile, at: null, when: 0 }));
    this.pieces = [...this.pieces.filter((piece) => kept.has(piece)), ...added];
    this.recall();
    if (!kept.size) this.sort();
  }

  /** @param {Square} square */
  isFree(square) {
    const open = this.board[square.row]?.[square.column] === "";
    return (
      open && this.tiles.rules.squares[square.row][square.column] !== "#" && !this.pieceAt(square)
    );
  }

  /** @param {Square} square */
  pieceAt(square) {
    return this.pieces.find((piece) => same(piece.at, square));
  }

  /**
   * Across, then down, then off.
   * @param {Square} square
   */
  point(square) {
    if (!this.isFree(square)) return;
    const again = same(this.arrow, square);
    const inLine = (/** @type {keyof Square} */ way) =>
      this.placed.every((one) => one[way] === square[way]);
    if (!inLine("row") && !inLine("column")) this.recall();
    this.arrow = again && this.arrow?.down ? null : { ...square, down: again };
  }

  /**
   * @param {Piece} piece
   * @param {Square} square
   * @param {string} [tile] What a blank stands for.
   */
  put(piece, { row, column }, tile = piece.at?.tile ?? piece.tile) {
    piece.when = 1 + Math.max(0, ...this.pieces.map((one) => one.when));
    piece.at = { row, column, tile };
    this.displaced = [];
    if (same(this.arrow, piece.at)) this.advance();
  }

  /**
   * A tile that another is dropped on goes to where that one came from.
   * @param {Piece} piece
   * @param {Piece} dropped
   */
  makeWay(piece, dropped) {
    piece.at = piece.at && dropped.at && { ...dropped.at, tile: piece.at.tile };
  }

  /** On to the next square that is free. At the edge the arrow waits, just off the board. */
  advance() {
    if (!this.arrow) return;
    const { down } = this.arrow;
    let square = step(this.arrow, down);
    while (this.board[square.row]?.[square.column] || this.pieceAt(square))
      square = step(square, down);
    this.arrow = { ...square, down };
  }

  /**
   * Put a letter at the arrow: with a blank if that is asked for, or if the rack lacks the letter.
   * @param {string} typed
   * @param {boolean} asBlank
   */
  type(typed, asBlank) {
    const { tiles } = this;
    /** @param {string} tile */
    const spare = (tile) => this.pieces.find((piece) => !piece.at && piece.tile === tile);
    const last = this.onBoard.at(-1);
    const longer = last?.at && tiles.typedAs(tiles.letter(last.at.tile) + tiles.upper(typed));
    if (longer && spare(longer) && !asBlank) {
      this.takeBack();
      typed = longer;
    }
    if (!this.arrow || !this.isFree(this.arrow)) return false;
    const letter = tiles.typedAs(typed);
    const begun = this.pieces.find(
      (piece) => !piece.at && piece.tile.startsWith(tiles.upper(typed)),
    );
    const piece =
      (!asBlank && (spare(letter) ?? begun)) || (letter && (spare(BLANK) ?? spare(letter)));
    if (piece)
      this.put(piece, this.arrow, piece.tile === BLANK ? tiles.blankFor(letter) : piece.tile);
    return !!piece;
  }

  takeBack() {
    const last = this.onBoard.at(-1);
    if (!last?.at) return;
    this.arrow = { row: last.at.row, column: last.at.column, down: !!this.arrow?.down };
    last.at = null;
  }

  recall() {
    for (const piece of this.pieces) piece.at = null;
    this.arrow = null;
    this.displaced = [];
  }

  /**
   * Put a whole play on the board, if the rack has it and its squares are free.
   * @param {Placed[]} placed
   */
  lay(placed) {
    this.recall();
    for (const { tile, ...square } of placed) {
      const piece = this.pieces.find((one) => !one.at && one.tile === this.tiles.onRack(tile));
      if (!piece || !this.isFree(square)) return this.recall();
      this.put(piece, square, tile);
    }
  }

  /**
   * @param {Piece} piece
   * @param {number} place
   */
  slide(piece, place) {
    this.pieces.splice(this.pieces.indexOf(piece), 1);
    this.pieces.splice(place, 0, piece);
  }

  shuffle() {
    this.pieces = shuffled(this.pieces);
  }

  sort() {
    const { rank, isVowel, points } = this.tiles;
    /** @param {Piece} piece */
    const group = ({ tile }) =>
      this.order === "vowels first"
        ? Number(!isVowel(tile))
        : this.order === "by points"
          ? -points(tile)
          : 0;
    this.pieces.sort(
      (one, other) => group(one) - group(other) || rank(one.tile) - rank(other.tile),
    );
  }

  toJSON() {
    const { board, pieces, arrow, displaced, earlier } = this;
    return { board, pieces, arrow, displaced, earlier };
  }
}

/**
 * @param {Square} square
 * @param {string[][]} before
 * @param {string[][]} after
 */
function touchesNewTile(square, before, after) {
  const around = [true, false].flatMap((down) => [step(square, down, -1), step(square, down)]);
  return [square, ...around].some(
    ({ row, column }) => after[row]?.[column] && !before[row][column],
  );
}
