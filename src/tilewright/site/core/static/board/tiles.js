/** A game's tile set. A tile is its letter. A blank is ? on a rack, and lower case on a board. */

import { h } from "../dom.js";

export const BLANK = "?";

export class Tiles {
  /** @param {Pick<Api["RulesView"], "squares" | "start" | "tiles" | "blanks" | "bingo_bonus">} rules */
  constructor(rules) {
    this.rules = rules;
    this.letters = rules.tiles.map((kind) => kind.letter);
    this.kinds = new Map(
      rules.tiles.flatMap((kind) => [kind.letter, kind.blank].map((form) => [form, kind])),
    );
  }

  /** @param {string} tile */
  letter = (tile) => this.kinds.get(tile)?.letter ?? "";

  /** @param {string} letter */
  blankFor = (letter) => this.kinds.get(letter)?.blank ?? BLANK;

  /** @param {string} tile */
  isBlank = (tile) => this.letter(tile) !== tile;

  /** @param {string} tile */
  onRack = (tile) => (this.isBlank(tile) ? BLANK : tile);

  /** @param {string} tile */
  points = (tile) => (this.isBlank(tile) ? 0 : (this.kinds.get(tile)?.points ?? 0));

  /** @param {string} tile */
  isVowel = (tile) => this.kinds.get(tile)?.vowel ?? false;

  /** @param {string} tile Blanks come last. */
  rank = (tile) => (tile === BLANK ? this.letters.length : this.letters.indexOf(tile));

  /** @param {string} tile */
  spoken = (tile) => (this.isBlank(tile) ? `blank ${this.letter(tile)}`.trim() : tile);

  /** @param {string} typed A letter in either case. Returns its tile, or "" if there is none. */
  typedAs = (typed) => this.letter(typed) || this.letter(this.upper(typed));

  /** The language that a browser needs to put these letters in capitals, if it needs one. */
  get language() {
    return this.kinds.has("İ") ? "tr" : "";
  }

  /** @param {string} text It is put in this alphabet's capitals: Turkish i keeps its dot. */
  upper = (text) => text.toLocaleUpperCase(this.language || "en");

  /** @param {string[]} seen Returns all the tiles of the set except these. */
  without(seen) {
    const bag = this.rules.tiles.flatMap((kind) => Array(kind.count).fill(kind.letter));
    return subtractTiles([...bag, ...Array(this.rules.blanks).fill(BLANK)], seen.map(this.onRack));
  }

  /**
   * @param {string} tile
   * @param {string} [look]
   * @param {"span" | "button"} [tag]
   * @returns {HTMLElement}
   */
  element(tile, look = "", tag = "span") {
    const [letter, blank] = [this.letter(tile), this.isBlank(tile)];
    const classes = ["tile", look, blank && "blank", letter.length > 1 && "long"].filter(Boolean);
    const drawn = { class: classes.join(" "), "data-points": blank ? null : this.points(tile) };
    if (tag === "span") return h(tag, { ...drawn, "aria-hidden": "true" }, letter);
    return h(tag, { ...drawn, type: "button", "aria-label": this.spoken(tile) }, letter);
  }
}

/**
 * Joins tiles as move notation does, with brackets round any tile of several letters.
 * @param {string[]} tiles
 */
export const joinTiles = (tiles) =>
  tiles.map((tile) => ([...tile].length > 1 ? `[${tile}]` : tile)).join("");

/**
 * Returns `tiles` without one copy of each tile in `taken`.
 * @param {string[]} tiles
 * @param {string[]} taken
 */
export function subtractTiles(tiles, taken) {
  const left = [...tiles];
  for (const tile of taken) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

/**
 * @template T
 * @param {T[]} items
 */
export function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/**
 * Turns a typed move into notation. A word that is all in lower case means letters, not blanks.
 * @param {string} move
 * @param {Tiles} tiles
 */
export function normalizeTypedMove(move, tiles) {
  const word = move.trim().split(/\s+/).at(-1) ?? "";
  if (move.trim() === "pass") return "-";
  if (word !== word.toLowerCase()) return move;
  return move.slice(0, move.lastIndexOf(word)).toUpperCase() + tiles.upper(word);
}
