/** The parts of a live board that both its page and its overlays show. */

import { notation } from "/static/core/board/panels.js";
import { h } from "/static/core/dom.js";
import { capitalize, formatWins, percent, pluralize, signed } from "/static/core/format.js";

/** @import { Tiles } from "/static/core/board/tiles.js" */

/** @param {number} seconds */
export const formatDelay = (seconds) =>
  seconds % 60 ? pluralize(seconds, "second") : pluralize(seconds / 60, "minute");

/** @param {{ wins: number, losses: number }} player */
export const formatRecord = ({ wins, losses }) => `${formatWins(wins)}–${formatWins(losses)}`;

/** @type {(division: string, round: string, board: number) => string} */
export function describePlace(division, round, board) {
  const parts = [division && `division ${division}`, round, board && `board ${board}`];
  return capitalize(parts.filter(Boolean).join(", "));
}

/**
 * @param {Pick<Api["LiveSeatView"], "name" | "photo" | "wins" | "losses" | "spread">} player
 * @param {number} score
 * @param {boolean} isOnTurn
 * @param {string} folder Where the photographs are.
 */
export function playerCard(player, score, isOnTurn, folder) {
  const { name, photo, wins, losses, spread } = player;
  const record = wins + losses > 0 && `${formatRecord(player)} ${signed(spread)}`;
  return h(
    "div",
    { class: `live-player ${isOnTurn ? "on-turn" : ""}` },
    photo && h("img", { src: folder + photo, alt: "" }),
    h("p", {}, h("b", { translate: "no" }, name), record && h("small", {}, record)),
    isOnTurn && h("span", { class: "visually-hidden" }, "on turn"),
    h("span", { class: "score" }, score),
  );
}

/**
 * Draws a rack. Its tiles that are not known leave empty places.
 * @param {Tiles} tiles
 * @param {string[]} rack
 */
export function rackOfTiles(tiles, rack) {
  const label = `Rack: ${rack.map(tiles.spoken).join(", ") || "not known"}`;
  const drawn = rack.slice(0, 7).map((tile) => tiles.element(tile));
  return h("div", { class: "rack", role: "img", "aria-label": label, translate: "no" }, drawn);
}

/** @param {Api["LiveSeatView"][]} players */
export function winChanceBar([first, second]) {
  if (first.win === null) return null;
  const share = Math.round(100 * first.win);
  const label = `Chance of winning: ${first.name} ${share}%, ${second.name} ${100 - share}%`;
  return h(
    "div",
    { class: "win-chance", role: "img", "aria-label": label, title: label, "--share": first.win },
    h("b", {}, `${share}%`),
    h("span", { class: "track" }),
    h("b", {}, `${100 - share}%`),
  );
}

/**
 * Describes the last of some lines. If a challenge follows a play, the play is described with it.
 * @param {Api["LiveBoardView"]} view
 * @param {Api["ScoreLineView"][]} lines
 */
export function lastMove({ players, last_play: latest }, lines) {
  const at = lines.findLastIndex((line) => line.turn);
  const [line, after] = [lines[at], lines.slice(at + 1)];
  if (!line) return null;
  const isLatest = latest && latest.text === line.text && !line.withdrawn;
  const words = (isLatest ? latest.words : []).filter((word, n) => word.phony || n === 0);
  const meanings = words.flatMap(({ word, definition, phony }) =>
    phony || definition
      ? h("p", {}, h("b", {}, word), phony ? " is not in the word list." : ` ${definition}`)
      : [],
  );
  const rulings = after.map(({ seat, text, points }) =>
    h("p", {}, `${capitalize(text)}: ${players[seat].name} ${signed(points)}`),
  );
  const isOff = after.some(({ kind }) => kind === "withdrawal");
  const move = h(isOff ? "s" : "b", { translate: "no" }, notation(line.text));
  return h(
    "div",
    { class: "last-move" },
    h("p", { class: "who", translate: "no" }, players[line.seat].name),
    h("p", { class: "what" }, move, line.kind === "play" && ` for ${line.points}`),
    meanings,
    rulings,
  );
}

/** @param {Api["CandidateView"]} move */
export const describeAdvice = ({ text, score, leave, win }) => [
  h("b", { translate: "no" }, notation(text)),
  h("span", {}, score),
  h("span", { translate: "no" }, leave),
  h("span", {}, win === null ? "" : percent(win)),
];

/**
 * Says how the last move compares with the best ones that its player had.
 * @param {Api["LiveBoardView"]} view
 */
export function judgeLastMove({ sheet, last_best_moves: moves }) {
  const made = sheet.findLast((line) => line.turn);
  if (!made || !moves.length) return null;
  /** @param {Pick<Api["CandidateView"], "move" | "placed">} move One tile reads either way. */
  const tilesOf = ({ move, placed }) =>
    (placed.length ? placed.map(String) : [...move]).sort().join();
  const rank = moves.findIndex((move) => tilesOf(move) === tilesOf(made));
  const [{ text, score, placed }] = moves;
  const best = [
    h("b", { translate: "no" }, notation(text)),
    placed.length ? ` for ${score}.` : ".",
  ];
  const words = rank ? ["The engine’s choice was ", ...best] : "That was the engine’s choice.";
  return h(
    "p",
    { class: "small", id: "last-best" },
    words,
    rank > 0 && ` This was number ${rank + 1}.`,
  );
}
