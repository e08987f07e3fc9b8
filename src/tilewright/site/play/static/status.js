/** A game's status panel, which says what has just happened and offers the next steps. */

import { joinTiles } from "/static/core/board/tiles.js";
import { byId, fillIfChanged, h, inRow, smallPrint } from "/static/core/dom.js";
import { gcgLink } from "./gcg-links.js";
import { pluralize, signed } from "/static/core/format.js";

/** @typedef {Api["GameView"]} Game */
/** @typedef {(action: Api["GameActionRequest"]["action"]) => unknown} Act */

const OFFERS = { pause: "a pause", agree: "to stop here and count up", rematch: "a rematch" };
/** @type {Record<string, string>} */
const ENDINGS = {
  scoreless: "It ended on scoreless turns.",
  agreed: "The players agreed to stop.",
  cancelled: "It was called off, and counts in no rating or record.",
};
/** @type {Record<string, string>} The words after the loser's name, for each way of losing. */
const LOSSES = {
  resigned: "resigned.",
  "out-of-time": "ran out of time.",
  challenge: "lost a triple challenge.",
  abandoned: "left the game.",
};

/** @type {(game: Game, lines: Api["ScoreLineView"][]) => string} */
export const describeLines = (game, lines) => lines.map((x) => describeLine(game, x)).join(" ");

/** @type {(game: Game, line: Api["ScoreLineView"]) => string} */
function describeLine(game, line) {
  const who = playerName(game, line.seat);
  const words = line.ruling?.words.join(", ");
  switch (line.kind) {
    case "play": {
      const played = `${who} played ${line.text} for ${line.points}.`;
      if (!line.ruling) return played;
      const verdict = line.ruling.acceptable ? "acceptable" : "not acceptable";
      return `${played} ${playerName(game, line.ruling.challenger)} challenged ${words}: ${verdict}.`;
    }
    case "exchange":
      return `${who} exchanged ${line.move.slice(1)}.`;
    case "pass":
      return `${who} passed.`;
    case "lost-turn":
      return `${who} lost a turn.`;
    case "withdrawal":
      return "The play came off.";
    case "went-out": {
      const left = joinTiles(game.players.flatMap(({ rack }) => rack ?? []));
      return `${who} used every tile, and gained ${line.points} for the tiles left over${left && ` (${left})`}.`;
    }
    default:
      return `${who}: ${line.text}, ${signed(line.points)}.`;
  }
}

/**
 * Returns a sentence for each opponent who has left a game that goes on.
 * @param {Game} game
 * @param {Game} [since] Those who had already left in this earlier view are not mentioned.
 */
export function describeDepartures({ live, players, you }, since) {
  return players
    .filter(({ left }, seat) => live && left && seat !== you && !since?.players[seat].left)
    .map(({ name }) => `${name} is out of the game. The others play on.`);
}

/** @param {Game} game Returns whether the viewer must accept or challenge an out-play. */
export function mustAccept({ awaiting_acceptance, challengeable, players, you }) {
  return awaiting_acceptance && challengeable.length > 0 && players[you ?? 0].offer !== "accept";
}

/** @param {Game} game */
export function headline(game) {
  const [winner] = game.winners;
  if (game.how === "cancelled") return "Cancelled";
  if (game.winners.length > 1) return "A tie";
  if (!game.live && !game.winners.length) return "Unfinished";
  if (!game.live) {
    const scores = game.players.flatMap(({ left, score }) => (left ? [] : score));
    const [best, second] = scores.sort((a, b) => b - a);
    const margin = ["went-out", "scoreless", "agreed"].includes(game.how ?? "") && best - second;
    return `${playerName(game, winner)} won${margin ? ` by ${margin}` : ""}`;
  }
  if (game.paused) return "Paused";
  const player = game.players[game.on_turn];
  if (game.players[game.you ?? -1]?.left) return "You are out, and the others play on";
  if (mustAccept(game)) return "That play used their last tile. Accept it, or challenge it";
  if (game.awaiting_acceptance) return "Waiting for the last play to be accepted";
  if (game.on_turn === game.you) return "Your turn";
  if (game.challengeable.length && player.kind === "robot") return "Challenge now, if you will";
  return player.kind === "robot" ? `${player.name} is thinking…` : `Waiting for ${player.name}`;
}

/**
 * @param {Game} game
 * @param {Act} act
 */
export function showStatus(game, act) {
  const place = byId("status");
  const event = document.getElementById("event-link")?.getAttribute("href");
  // A tournament may count a cancelled game as a forfeit.
  const over = () =>
    event && game.how === "cancelled"
      ? "It was called off. The event’s page says how the round counts for each player."
      : describeEnding(game);
  const deadline = game.awaiting_acceptance
    ? "It is accepted in "
    : "If they do not come back, they are out in ";
  const [scoreless, countdown] = [game.scoreless_turns, h("span", { class: "countdown" })];
  place.classList.toggle("over", !game.live);
  fillIfChanged(place, [game.revision, game.you, game.ends_in === null], () => [
    h("strong", {}, headline(game)),
    smallPrint(game.live ? describeLatest(game) : over()),
    ...describeDepartures(game).map((text) => note(text)),
    game.live && scoreless > 2 && note(`${pluralize(scoreless, "scoreless turn")} in a row.`),
    game.ends_in !== null && !game.rules.days && note(deadline, countdown, "."),
    ...game.players.map((_, seat) => offerNotice(game, seat, act)),
    game.paused && game.you !== null && actButton("resume", "Resume", act, "primary"),
    !game.live && inRow(afterGameButtons(game, event, act)),
  ]);
}

/**
 * @param {Game} game
 * @param {string | null | undefined} event The link to the game's tournament, if it has one.
 * @param {Act} act
 */
function afterGameButtons(game, event, act) {
  const href = `/analysis/${game.id}?review`;
  const mayOffer = game.you !== null && !event && !game.players.some(({ offer }) => offer);
  return [
    event && h("a", { class: "button primary", href: event }, "Back to the event"),
    game.sheet.length > 0 && h("a", { class: event ? "button" : "button primary", href }, "Review"),
    game.rematch
      ? h("a", { class: "button", href: `/games/${game.rematch}` }, "To the rematch")
      : mayOffer && actButton("rematch", "Rematch", act),
    gcgLink(game.id, "button"),
  ];
}

/** @type {(game: Game, seat: number) => string} */
const playerName = (game, seat) => (seat === game.you ? "You" : game.players[seat].name);

/** @param {import("/static/core/dom.js").Children} children */
const note = (...children) => h("p", { class: "small" }, ...children);

/**
 * Describes the last move, or every move since a recent challenge, as a robot replies at once.
 * @param {Game} game
 */
function describeLatest(game) {
  const isFirst = game.you === game.on_turn && !game.sheet.some(({ seat }) => seat === game.you);
  const square = game.sheet.length ? "a square" : "the star";
  const how = matchMedia("(pointer: coarse)").matches
    ? `Tap ${square} and then your tiles, or drag them.`
    : `Click ${square} and type, or drag your tiles.`;
  if (!game.sheet.length) return isFirst ? how : "No moves yet.";
  const recent = game.sheet.slice(-3);
  const challenged = recent.findLastIndex((line) => line.ruling);
  return describeLines(game, recent.slice(challenged)) + (isFirst ? ` ${how}` : "");
}

/** @param {Game} game */
function describeEnding(game) {
  const how = game.how ?? "went-out";
  const losers = [...game.players.keys()].filter((seat) => !game.winners.includes(seat));
  // With three or four players, name the last person to drop out.
  const people = losers.filter((seat) => game.players[seat].kind !== "robot");
  const loser = people.find((seat) => !game.players[seat].left) ?? people[0] ?? losers[0];
  if (how in LOSSES) return `${playerName(game, loser)} ${LOSSES[how]}`;
  const closing = game.sheet.slice(game.sheet.findLastIndex((line) => line.kind === "play"));
  return ENDINGS[how] ?? describeLines(game, closing);
}

/** @type {(game: Game, seat: number, act: Act) => HTMLElement | null} */
function offerNotice(game, seat, act) {
  const { offer } = game.players[seat];
  if (!offer || game.you === null) return null;
  if (offer === "accept") return note(describeOffer(game, seat));
  return h(
    "div",
    { class: "notice info row small" },
    h("span", { class: "grow" }, describeOffer(game, seat)),
    game.players[game.you].offer !== offer && actButton(offer, "Accept", act, "primary little"),
    actButton("decline", seat === game.you ? "Withdraw" : "Decline", act, "little"),
  );
}

/** @type {(game: Game, seat: number) => string} */
export function describeOffer(game, seat) {
  const { offer } = game.players[seat];
  if (!offer) return "";
  if (offer === "accept") return `${playerName(game, seat)} accepted it.`;
  const cancels = offer === "agree" && !game.board.flat().some(Boolean);
  return `${playerName(game, seat)} offered ${cancels ? "to cancel the game" : OFFERS[offer]}.`;
}

/**
 * @param {Api["GameActionRequest"]["action"]} action
 * @param {string} label
 * @param {Act} act
 */
function actButton(action, label, act, look = "") {
  const onclick = () => act(action);
  return h("button", { class: `button ${look}`, id: `do-${action}`, onclick }, label);
}
