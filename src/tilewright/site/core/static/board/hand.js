/** The state of a player's tiles: their order on the rack, and which are laid on the board. */

import { isSameSquare, step } from "./scoring.js";
import { BLANK, subtractTiles, shuffled } from "./tiles.js";

/** @import { Placed, Square } from "./scoring.js" */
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
    /** @type {Placed[]} Laid tiles that an opponent's play sent back, in case it is withdrawn. */
    this.displaced = [];
    /** @type {string[]} The rack's order before the last play, in case that is withdrawn. */
    this.earlier = [];
    /** @type {typeof SORT_ORDERS[number]} */
    this.order = "alphabetical";
  }

  /** Every tile in the rack's order, including those that are laid on the board. */
  get rack() {
    return this.pieces.map((piece) => piece.tile);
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
    this.board = board;
    if (!areSameTiles(this.rack, rack)) {
      this.redraw(rack);
    } else if (this.placed.some((laid) => touchesNewTile(laid, before, board))) {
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
    if (this.placed.length && !areSameTiles(rack, this.earlier)) this.earlier = this.rack;
    if (areSameTiles(rack, this.earlier)) {
      this.pieces = this.earlier.map(newPiece);
      return this.recall();
    }
    let drawn = rack;
    const kept = [];
    for (const piece of this.pieces) {
      if (piece.at || !drawn.includes(piece.tile)) continue;
      kept.push(piece);
      drawn = subtractTiles(drawn, [piece.tile]);
    }
    this.pieces = [...kept, ...drawn.map(newPiece)];
    this.recall();
    if (!kept.length) this.sort();
  }

  /** @type {(board: string[][], rack: string[]) => void} Starts afresh in another position. */
  reset(board, rack) {
    [this.board, this.pieces] = [board, []];
    this.redraw(rack);
  }

  /** @param {Square} square */
  isFree(square) {
    const isWall = this.tiles.rules.squares[square.row]?.[square.column] === "#";
    return this.board[square.row]?.[square.column] === "" && !isWall && !this.pieceAt(square);
  }

  /** @param {Square} square */
  pieceAt = (square) => this.pieces.find((piece) => isSameSquare(piece.at, square));

  /** @param {string} tile */
  findOnRack = (tile) => this.pieces.find((piece) => !piece.at && piece.tile === tile);

  /**
   * Puts the typing arrow on a square. Repeating this turns it from across to down, then off.
   * @param {Square} square
   */
  cycleArrow(square) {
    if (!this.isFree(square)) return;
    const again = isSameSquare(this.arrow, square);
    const inLine = (/** @type {keyof Square} */ way) =>
      this.placed.every((laid) => laid[way] === square[way]);
    if (!inLine("row") && !inLine("column")) this.recall();
    this.arrow = again && this.arrow?.down ? null : { ...square, down: again };
  }

  /**
   * @param {Piece} piece
   * @param {Square} square
   * @param {string} [tile] What a blank stands for.
   */
  put(piece, { row, column }, tile = piece.at?.tile ?? piece.tile) {
    piece.when = 1 + Math.max(0, ...this.pieces.map(({ when }) => when));
    piece.at = { row, column, tile };
    this.displaced = [];
    if (isSameSquare(this.arrow, piece.at)) this.advance();
  }

  /**
   * Makes room for a tile that is dropped on `piece`, by moving `piece` to where `dropped` was.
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
    const last = this.onBoard.at(-1);
    const longer = last?.at && tiles.typedAs(tiles.letter(last.at.tile) + tiles.upper(typed));
    if (longer && this.findOnRack(longer) && !asBlank) {
      this.takeBack();
      typed = longer;
    }
    if (!this.arrow || !this.isFree(this.arrow)) return false;
    const letter = tiles.typedAs(typed);
    const begun = this.pieces.find(({ at, tile }) => !at && tile.startsWith(tiles.upper(typed)));
    const exact = this.findOnRack(letter);
    const piece = (!asBlank && (exact ?? begun)) || (letter && (this.findOnRack(BLANK) ?? exact));
    if (!piece) return false;
    this.put(piece, this.arrow, piece.tile === BLANK ? tiles.blankFor(letter) : piece.tile);
    return true;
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
      const piece = this.findOnRack(this.tiles.onRack(tile));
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
    this.pieces.sort((a, b) => rank(a.tile) - rank(b.tile));
    if (this.order === "by points") this.pieces.sort((a, b) => points(b.tile) - points(a.tile));
    if (this.order === "vowels first")
      this.pieces.sort((a, b) => Number(isVowel(b.tile)) - Number(isVowel(a.tile)));
  }

  toJSON() {
    const { board, pieces, arrow, displaced, earlier } = this;
    return { board, pieces, arrow, displaced, earlier };
  }
}

/** @type {(tile: string) => Piece} */
const newPiece = (tile) => ({ tile, at: null, when: 0 });

/** @type {(a: string[], b: string[]) => boolean} */
const areSameTiles = (a, b) => a.length === b.length && !subtractTiles(a, b).length;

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
