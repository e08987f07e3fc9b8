/** Reading a result slip as it is typed: whose game it is, and what to send for it. */

import { ApiError } from "/static/core/api.js";
import { matchPeople } from "/static/core/name-matching.js";
import { alone } from "./event-page.js";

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
 * @typedef {object} Target The game that the typist saw named, from one player's side.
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
export const whoOf = (text) => START_OF_LINE.exec(tidy(text))?.[1] ?? tidy(text);

/** @param {Typed} typed */
export const asLine = ({ who, score, against, word, their_word: theirs }) =>
  tidy([who, score, against, word, theirs].join(" "));

/** @type {(division: Api["DivisionView"], player: Api["EventPlayerView"]) => string} */
const numberOf = ({ prefix }, { number }) => `${prefix || "#"}${number}`;

/** @param {{ name: string, number: string }} side */
const labelled = ({ name, number }) => `${name} (${number})`;

/**
 * A bare number is of the first round's division. B3, or a name, may be of any.
 * @param {OpenRound[]} rounds
 * @param {string} who
 */
function playersCalled(rounds, who) {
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
 * @param {OpenRound[]} rounds With the open division's first.
 * @param {string} who
 * @returns {Target | string} Or why there is none.
 */
export function lookUp(rounds, who) {
  const found = playersCalled(rounds, who);
  if (!found.length) return `No player has the name or number “${who}”.`;
  if (found.length === 1) return targetOf(found[0].round, found[0].id);
  const choices = found.slice(0, 4).map(labelled).join(" or ");
  return `That could be ${choices}${found.length > 4 ? "…" : "."}`;
}

/**
 * @param {OpenRound} round
 * @param {number} player
 * @returns {Target | string} Or why there is none.
 */
export function targetOf({ division, view, title }, player) {
  const game = view.games.find(({ players }) => players.includes(player));
  const ids = [player, ...(game?.players.filter((id) => id !== player) ?? [])];
  const sides = ids.flatMap((id) => {
    const entrant = division.players.find((one) => one.id === id);
    if (!entrant) return [];
    const seat = game?.players.indexOf(id) ?? 0;
    const [score, word] = [game?.scores[seat], game?.words[seat] ?? ""];
    return { id, name: entrant.name, number: numberOf(division, entrant), score, word };
  });
  if (game && sides.length === 2)
    return { division: division.id, round: view.round, title, board: game.board, sides };
  if (!sides.length) return "That player has left this division.";
  return `${labelled(sides[0])} has no game: ${game ? alone(game).toLowerCase() : "unpaired"}.`;
}

/** @param {Target} target */
export const scoresOf = ({ sides }) => sides.flatMap(({ score }) => score ?? []);

/** @param {Target} target */
export function inWords(target) {
  const { title, board, sides } = target;
  const scores = scoresOf(target).join("–");
  const result = [scores, ...sides.map(({ word }) => word)].filter(Boolean).join(", ");
  const where = board ? ` at board ${board}` : "";
  const game = `${sides.map(labelled).join(" v ")}${where}`;
  return `${title && `${title}: `}${game}${result && ` already has ${result}`}.`;
}

/**
 * @param {Typed} typed
 * @param {Target} target
 * @param {boolean} correcting Whether the form was filled with the game's result.
 * @returns {Api["ScoreCommand"]}
 */
export function commandFor(typed, target, correcting) {
  const line = WHOLE_LINE.exec(tidy(typed.who));
  const [ours, other, theirs, spread] = line?.slice(2) ?? [typed.score, "", typed.against];
  const [player, opponent] = target.sides;
  if (!line && whoOf(typed.who) !== tidy(typed.who))
    throw new ApiError("give the player and both scores, such as 3 412 388", 422);
  if (other && !isCalled(opponent, other))
    throw new ApiError(`${labelled(player)} plays ${labelled(opponent)}, not ${other}`, 422);
  /** @type {(text: string, side: Side) => string} A word that was rubbed out is taken away. */
  const word = (text, side) => tidy(text) || (correcting && side.word ? "-" : "");
  const check = spread ?? typed.spread;
  return {
    action: "score",
    round: target.round,
    player: player.id,
    opponent: opponent.id,
    score: whole(ours, "the first score"),
    against: whole(theirs, "the second score"),
    spread: check.trim() ? whole(check, "the spread") : null,
    word: word(typed.word, player),
    their_word: word(typed.their_word, opponent),
    replacing: scoresOf(target),
    replacing_words: [player.word, opponent.word],
    check_repeat: true,
  };
}

/**
 * Compare a slip with the result that its game had.
 * @param {Api["ScoreCommand"]} command
 * @param {Target} target
 * @returns {"adds" | "differs" | "same"}
 */
export function compared({ score, against, word, their_word: theirs }, { sides }) {
  /** @param {unknown} value */
  const plain = (value) => `${value ?? ""}`.toUpperCase().replaceAll(/[ ,:*]/g, "");
  const had = [...sides.map((side) => side.score), ...sides.map((side) => side.word)].map(plain);
  const changed = [score, against, word, theirs].flatMap((value, n) =>
    plain(value) && plain(value) !== had[n] ? had[n] : [],
  );
  if (!changed.length) return "same";
  return changed.some(Boolean) ? "differs" : "adds";
}

/**
 * @param {Side} side
 * @param {string} typed
 */
function isCalled(side, typed) {
  if (/^#?\d+$/.test(typed)) return typed.replace("#", "") === side.number.replace(/\D+/, "");
  return typed.toUpperCase() === side.number || matchPeople([side], typed).length > 0;
}

/**
 * @param {string} text
 * @param {string} what
 */
function whole(text, what) {
  if (/^[-+]?\d{1,4}$/.test(text.trim())) return Number(text);
  const fault = text.trim() ? `must be a number of up to four digits, not “${text}”` : "is missing";
  throw new ApiError(`${what} ${fault}`, 422);
}
