/** The state of a player's tiles: their order on the rack, and which are laid on the board. */

import { isSameSquare, step } from "./scoring.js";
import { BLANK, subtractTiles, shuffled } from "./tiles.js";

/** @typedef {import("./scoring.js").Square} Square */
/** @typedef {import("./scoring.js").Placed} Placed */
/**
 * @typedef {object} Piece One of the player's tiles.
 * @property {string} tile Its letter, or ? for a blank.
 * @property {Placed | null} at Its square and letter, if it is laid on the board.
 * @property {number} when Its place in the order in which the tiles were laid.
 */

export const SORT_ORDERS = /** @type {const} */ (["alphabetical", "vowels first", "by points"]);

export class Hand {
  /** @param {import("./tiles.js").Tiles} tiles */
  constructor(tiles) {
    this.tiles = tiles;
    this.board = tiles.rules.squares.map((marks) => [...marks].map(() => ""));
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {(Square & { down: boolean }) | null} Where the next typed letter goes. */
    this.arrow = null;
    /** @type {Placed[]} Tiles that a play pushed off, to lay again if it is challenged off. */
    this.displaced = [];
    /** @type {string[]} The rack's order before the last play, to restore if it comes off. */
    this.earlier = [];
    /** @type {typeof SORT_ORDERS[number]} */
    this.order = "alphabetical";
  }

  get onBoard() {
    return this.pieces.filter((piece) => piece.at).sort((a, b) => a.when - b.when);
  }

  get placed() {
    return this.onBoard.flatMap((piece) => piece.at ?? []);
  }

  /**
   * Takes the server's board and rack, keeping as much of the player's arrangement as still fits.
   * @param {string[][]} board
   * @param {string[]} rack
   */
  update(board, rack) {
    const before = this.board;
    const current = this.pieces.map((piece) => piece.tile);
    this.board = board;
    if (subtractTiles(current, rack).length || subtractTiles(rack, current).length) {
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

  /**
   * Replaces the tiles with a new rack. Tiles that were not played keep their order.
   * @param {string[]} rack
   */
  redraw(rack) {
    const cameBack =
      !subtractTiles(rack, this.earlier).length && rack.length === this.earlier.length;
    if (this.placed.length && !cameBack) this.earlier = this.pieces.map((piece) => piece.tile);
    const { earlier } = this;
    if (earlier.length === rack.length && !subtractTiles(earlier, rack).length) {
      this.pieces = earlier.map((tile) => ({ tile, at: null, when: 0 }));
      return this.recall();
    }
    let drawn = rack;
    const kept = new Set();
    for (const piece of this.pieces) {
      if (piece.at || !drawn.includes(piece.tile)) continue;
      kept.add(piece);
      drawn = subtractTiles(drawn, [piece.tile]);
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
    return this.pieces.find((piece) => isSameSquare(piece.at, square));
  }

  /**
   * Puts the typing arrow on a square. Repeating this turns it from across to down, then off.
   * @param {Square} square
   */
  cycleArrow(square) {
    if (!this.isFree(square)) return;
    const again = isSameSquare(this.arrow, square);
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
    if (isSameSquare(this.arrow, piece.at)) this.advance();
  }

  /**
   * Moves `piece` to wherever the tile that is dropped on it came from.
   * @param {Piece} piece
   * @param {Piece} dropped
   */
  displace(piece, dropped) {
    piece.at = piece.at && dropped.at && { ...dropped.at, tile: piece.at.tile };
  }

  /** Moves the arrow to the next free square. At the edge, it waits just off the board. */
  advance() {
    if (!this.arrow) return;
    const { down } = this.arrow;
    let square = step(this.arrow, down);
    while (this.board[square.row]?.[square.column] || this.pieceAt(square))
      square = step(square, down);
    this.arrow = { ...square, down };
  }

  /**
   * Lays a typed letter at the arrow, using a blank if asked to or if the rack lacks the letter.
   * Two keys can make one tile, such as CH. Returns whether a tile was laid.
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

  /** Returns the last tile that was laid to the rack, and moves the arrow back to its square. */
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
   * Lays a whole play, if the rack has its tiles and its squares are free.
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
  moveOnRack(piece, place) {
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
      ({ alphabetical: 0, "vowels first": +!isVowel(tile), "by points": -points(tile) })[
        this.order
      ];
    this.pieces.sort((a, b) => group(a) - group(b) || rank(a.tile) - rank(b.tile));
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
