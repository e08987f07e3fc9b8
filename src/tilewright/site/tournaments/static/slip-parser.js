/** Parses a typed result slip: finds its game, and builds the command that saves it. */

import { ApiError } from "/static/core/api.js";
import { matchPeople } from "/static/core/name-matching.js";
import { describeBye } from "./format.js";

const WHO = String.raw`(#?\d+|[^\d\s-]\S*(?: [^\d\s-]\S*)*)`;
const WHOLE_LINE = new RegExp(String.raw`^${WHO} (-?\d+)(?: ${WHO})? (-?\d+)(?: ([-+]?\d+))?$`);
const START_OF_LINE = new RegExp(`^${WHO}`);

/** @typedef {Record<string, string>} Typed The entry form's fields. */

/**
 * @typedef {object} OpenRound The round of one division that slips go into.
 * @property {Api["DivisionView"]} division
 * @property {Api["EventRoundView"]} view
 * @property {string} title Such as "Division B, round 3"; empty if there is only one division.
 */

/**
 * @typedef {object} Target The game that a slip is for, with the typed player first.
 * @property {number} division
 * @property {number} round
 * @property {string} title
 * @property {number} board
 * @property {Side[]} sides
 */

/** @typedef {{ id: number, name: string, number: string, score?: number, word: string }} Side */

/** @param {string} text */
const tidy = (text) => text.trim().replaceAll(/\s+/g, " ");

/** @param {string} text */
export const isWholeLine = (text) => WHOLE_LINE.test(tidy(text));

/** @param {string} text The number or the name, with or without the rest of a line after it. */
export const playerPart = (text) => START_OF_LINE.exec(tidy(text))?.[1] ?? tidy(text);

/** @param {Typed} typed */
export const asLine = ({ who, score, against, word, their_word: theirs }) =>
  tidy([who, score, against, word, theirs].join(" "));

/** @type {(division: Api["DivisionView"], player: Api["EventPlayerView"]) => string} */
const numberOf = ({ prefix }, { number }) => `${prefix || "#"}${number}`;

/** @param {{ name: string, number: string }} side */
const sideLabel = ({ name, number }) => `${name} (${number})`;

/**
 * Finds the players whom some text may mean. A bare number is looked up in the open division only.
 * @param {OpenRound[]} rounds
 * @param {string} who
 */
function findPlayers(rounds, who) {
  const everyone = rounds.flatMap((round) =>
    round.division.players.map((player) => {
      const number = numberOf(round.division, player);
      return { round, id: player.id, name: player.name, number, seed: player.number };
    }),
  );
  if (/^#?\d+$/.test(who)) {
    const wanted = Number(who.replace("#", ""));
    return everyone.filter(({ round, seed }) => round === rounds[0] && seed === wanted);
  }
  const numbered = everyone.filter(({ number }) => number === who.toUpperCase());
  return numbered.length ? numbered : matchPeople(everyone, who);
}

/**
 * @param {OpenRound[]} rounds The open division's round comes first.
 * @param {string} who
 * @returns {Target | string} The game, or the reason that there is none.
 */
export function findGameByText(rounds, who) {
  const found = findPlayers(rounds, who);
  if (!found.length) return `No player has the name or number “${who}”.`;
  if (found.length === 1) return findGame(found[0].round, found[0].id);
  const choices = found.slice(0, 4).map(sideLabel).join(" or ");
  return `That could be ${choices}${found.length > 4 ? "…" : "."}`;
}

/**
 * @param {OpenRound} round
 * @param {number} player
 * @returns {Target | string} The game, or the reason that there is none.
 */
export function findGame({ division, view, title }, player) {
  const game = view.games.find(({ players }) => players.includes(player));
  const ids = [player, ...(game?.players.filter((id) => id !== player) ?? [])];
  const sides = ids.flatMap((id) => {
    const entrant = division.players.find((other) => other.id === id);
    if (!entrant) return [];
    const seat = game?.players.indexOf(id) ?? 0;
    const [score, word] = [game?.scores[seat], game?.words[seat] ?? ""];
    return { id, name: entrant.name, number: numberOf(division, entrant), score, word };
  });
  if (game && sides.length === 2)
    return { division: division.id, round: view.round, title, board: game.board, sides };
  if (!sides.length) return "That player has left this division.";
  return `${sideLabel(sides[0])} has no game: ${game ? describeBye(game).toLowerCase() : "unpaired"}.`;
}

/** @param {Target} target */
export const scoresOf = ({ sides }) => sides.flatMap(({ score }) => score ?? []);

/** @param {Target} target */
export function describeGame(target) {
  const { title, board, sides } = target;
  const scores = scoresOf(target).join("–");
  const result = [scores, ...sides.map(({ word }) => word)].filter(Boolean).join(", ");
  const where = board ? ` at board ${board}` : "";
  const game = `${sides.map(sideLabel).join(" v ")}${where}`;
  return `${title && `${title}: `}${game}${result && ` already has ${result}`}.`;
}

/**
 * @param {Typed} typed
 * @param {Target} target
 * @param {boolean} correcting Whether the form was filled with the game's result.
 * @returns {Api["ScoreCommand"]}
 */
export function toCommand(typed, target, correcting) {
  const line = WHOLE_LINE.exec(tidy(typed.who));
  const [ours, other, theirs, spread] = line?.slice(2) ?? [typed.score, "", typed.against];
  const [player, opponent] = target.sides;
  if (!line && playerPart(typed.who) !== tidy(typed.who))
    throw new ApiError("give the player and both scores, such as 3 412 388", 422);
  if (other && !isCalled(opponent, other))
    throw new ApiError(`${sideLabel(player)} plays ${sideLabel(opponent)}, not ${other}`, 422);
  /** @type {(text: string, side: Side) => string} A dash deletes a saved word. */
  const word = (text, side) => tidy(text) || (correcting && side.word ? "-" : "");
  const check = spread ?? typed.spread;
  return {
    action: "score",
    round: target.round,
    player: player.id,
    opponent: opponent.id,
    score: parseScore(ours, "the first score"),
    against: parseScore(theirs, "the second score"),
    spread: check.trim() ? parseScore(check, "the spread") : null,
    word: word(typed.word, player),
    their_word: word(typed.their_word, opponent),
    replacing: scoresOf(target),
    replacing_words: [player.word, opponent.word],
    check_repeat: true,
  };
}

/**
 * Says whether a slip adds to its game's saved result, differs from it, or is the same.
 * @param {Api["ScoreCommand"]} command
 * @param {Target} target
 * @returns {"adds" | "differs" | "same"}
 */
export function compareWithSaved({ score, against, word, their_word: theirs }, { sides }) {
  /** @param {unknown} value */
  const plain = (value) => `${value ?? ""}`.toUpperCase().replaceAll(/[ ,:*]/g, "");
  const had = [...sides.map((side) => side.score), ...sides.map((side) => side.word)].map(plain);
  const changed = [score, against, word, theirs].flatMap((value, n) =>
    plain(value) && plain(value) !== had[n] ? had[n] : [],
  );
  if (!changed.length) return "same";
  return changed.some(Boolean) ? "differs" : "adds";
}

/** @type {(side: Side, typed: string) => boolean} */
function isCalled(side, typed) {
  if (/^#?\d+$/.test(typed)) return typed.replace("#", "") === side.number.replace(/\D+/, "");
  return typed.toUpperCase() === side.number || matchPeople([side], typed).length > 0;
}

/** @type {(text: string, what: string) => number} */
function parseScore(text, what) {
  if (/^[-+]?\d{1,4}$/.test(text.trim())) return Number(text);
  const fault = text.trim() ? `must be a number of up to four digits, not “${text}”` : "is missing";
  throw new ApiError(`${what} ${fault}`, 422);
}
