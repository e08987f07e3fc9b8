/** A tile set. A tile is its letter; a blank is ? on a rack, and its letter's blank form on a board. */

import { h } from "../dom.js";

export const BLANK = "?";

export class Tiles {
  /** @param {Api["RulesView"]} rules */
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

  /** @param {string} typed In either case. */
  typedAs = (typed) => this.letter(typed) || this.letter(this.upper(typed));

  /** The language that a browser needs to put these letters in capitals, if it needs one. */
  get language() {
    return this.kinds.has("İ") ? "tr" : "";
  }

  /** @param {string} text Put in capitals as this alphabet does, in which i may keep its dot. */
  upper = (text) => text.toLocaleUpperCase(this.language || "en");

  /** @param {string[]} seen */
  without(seen) {
    const bag = this.rules.tiles.flatMap((kind) => Array(kind.count).fill(kind.letter));
    return less([...bag, ...Array(this.rules.blanks).fill(BLANK)], seen.map(this.onRack));
  }

  /**
   * @param {string} tile
   * @param {string} [look]
   * @param {"span" | "button"} [tag]
   * @returns {HTMLElement}
   */
  element(tile, look = "", tag = "span") {
    const [letter, blank] = [this.letter(tile), this.isBlank(tile)];
    const classes = ["tile", look, blank && "blank", letter.length > 1 && "long"];
    const named =
      tag === "button"
        ? { type: "button", "aria-label": this.spoken(tile) }
        : { "aria-hidden": "true" };
    const points = blank ? null : this.points(tile);
    return h(
      tag,
      { class: classes.filter(Boolean).join(" "), "data-points": points, ...named },
      letter,
    );
  }
}

/**
 * As notation writes them.
 * @param {string[]} tiles
 */
export const joined = (tiles) =>
  tiles.map((tile) => ([...tile].length > 1 ? `[${tile}]` : tile)).join("");

/**
 * @param {string[]} tiles
 * @param {string[]} taken
 */
export function less(tiles, taken) {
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
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}

/**
 * A word that is typed all in lower case is not all blanks.
 * @param {string} move
 * @param {Tiles} tiles
 */
export function asTyped(move, tiles) {
  const word = move.trim().split(/\s+/).at(-1) ?? "";
  return word === "pass" && word === move.trim()
    ? "-"
    : word === word.toLowerCase()
      ? move.slice(0, move.lastIndexOf(word)).toUpperCase() + tiles.upper(word)
      : move;
}
