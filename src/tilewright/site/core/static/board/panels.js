/** The panels beside a board: the unseen tiles, the score sheet and the players' cards. */

import { byId, fillIfChanged, h, smallPrint, spacedRow } from "../dom.js";
import { pluralize, signed } from "../format.js";
import { BLANK, joinTiles } from "./tiles.js";

/** @type {Record<string, string>} */
export const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * Returns a move's text with its blanks marked, since a lower-case l looks just like a capital I.
 * @param {string} text
 */
export function notation(text) {
  const parts = /^[A-Z]?\d/.test(text) ? text.split(/(\p{Ll}+)/u) : [text];
  const marked = parts.map((part, n) => (n % 2 ? h("span", { class: "was-blank" }, part) : part));
  return h("span", {}, marked);
}

/**
 * @param {import("./tiles.js").Tiles} tiles
 * @param {string[]} unseen
 * @param {number} bag
 */
export function showUnseen(tiles, unseen, bag) {
  fillIfChanged(byId("unseen"), [unseen, bag], () => {
    const vowels = unseen.filter(tiles.isVowel).length;
    const blanks = unseen.filter((tile) => tile === BLANK).length;
    const groups = [...tiles.letters, BLANK].map((letter) => {
      const group = unseen.filter((tile) => tile === letter);
      const label = { role: "img", "aria-label": `${group.length} ${tiles.spoken(letter)}` };
      const look = tiles.isVowel(letter) && "vowel";
      return group.length > 0 && h("span", { class: look, ...label }, joinTiles(group));
    });
    const counts = [
      pluralize(vowels, "vowel"),
      pluralize(unseen.length - vowels - blanks, "consonant"),
      pluralize(blanks, "blank"),
    ];
    const title = h("h2", { class: "label" }, `${unseen.length} unseen`);
    const inBag = h("b", { class: "small" }, `${bag} in the bag`);
    return [
      spacedRow(title, inBag),
      h("p", { class: "tracking", translate: "no" }, groups),
      smallPrint(counts.join(" · ")),
    ];
  });
}

/**
 * @param {string[]} names
 * @param {Api["ScoreLineView"][]} lines
 * @param {{ link?: (turn: number) => string, grades?: string[] }} [options] Links and grades, for analysis.
 */
export function showScoreSheet(names, lines, { link, grades = [] } = {}) {
  const [heads, place] = [byId("sheet-names"), byId("sheet")];
  heads.style.setProperty("--players", `${names.length}`);
  const isCrowded = names.length > 2;
  heads.hidden = isCrowded;
  fillIfChanged(heads, names, () => names.map((name) => h("span", {}, name)));

  /** @param {Api["ScoreLineView"]} line */
  const entry = (line) => {
    const grade = grades[(line.turn ?? 0) - 1];
    const mark = { class: `mark ${grade}`, role: "img", "aria-label": grade };
    const move = [notation(line.text), GRADE_MARKS[grade] && h("span", mark, GRADE_MARKS[grade])];
    const rack = link && line.turn && h("small", { translate: "no" }, joinTiles(line.rack ?? []));
    const href = line.turn ? link?.(line.turn) : null;
    return h(
      href ? "a" : "div",
      { class: `entry ${line.withdrawn ? "withdrawn" : ""}`, href, "data-turn": line.turn },
      h("span", { class: isCrowded ? "whose" : "visually-hidden" }, `${names[line.seat]}: `),
      h("span", { class: `move ${line.kind === "play" ? "" : "aside"}`, translate: "no" }, move),
      h("span", { class: "points" }, signed(line.points), rack),
      h("span", { class: "total" }, spokenOnly(" total "), line.total),
      line.ruling?.acceptable && h("span", { class: "ruling" }, "challenged, and good"),
    );
  };
  return fillIfChanged(place, [names, lines, grades], () => {
    if (!lines.length) return h("p", { class: "empty small" }, "No moves yet.");
    const items = lines.map((line) => h("li", { "--column": line.seat + 1 }, entry(line)));
    const look = { class: `sheet ${isCrowded ? "crowded" : ""}`, "--players": names.length };
    return h("ol", look, items);
  });
}

/**
 * @param {string} name
 * @param {import("../dom.js").Child[]} beside
 * @param {number} score
 * @param {boolean} onTurn
 * @param {import("../dom.js").Child} [clock]
 */
export function seatCard(name, beside, score, onTurn, clock) {
  const label = h("span", { title: name }, name);
  const heading = h("p", { class: "name" }, label, beside, onTurn && spokenOnly(", on turn"));
  const points = h("span", { class: "score" }, score);
  return h("div", { class: `seat ${onTurn ? "on-turn" : ""}` }, heading, points, clock);
}

/** @param {string} text */
const spokenOnly = (text) => h("span", { class: "visually-hidden" }, text);

/** @param {string | number | null} text A remark for beside a name on a `seatCard`. */
export const seatNote = (text) => h("span", { class: "muted small" }, text);
