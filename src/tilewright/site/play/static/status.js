/** Says what has just happened, and what can be done about it. */

import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { gcgLink } from "/static/core/gcg-links.js";
import { pluralize, signed } from "/static/core/format.js";

/** @typedef {Api["GameView"]} Game */
/** @typedef {(action: Api["Action"]["action"]) => unknown} Act */

const OFFERS = {
  accept: "",
  pause: "a pause",
  agree: "to stop here and count up",
  rematch: "a rematch",
};
const ENDINGS = {
  "went-out": "",
  scoreless: "It ended on scoreless turns.",
  agreed: "The players agreed to stop.",
  resigned: "resigned.",
  "out-of-time": "ran out of time.",
  challenge: "lost a triple challenge.",
  abandoned: "left the game.",
  cancelled: "It was called off, and counts in no rating or record.",
};

/**
 * @param {Game} game
 * @param {Api["Line"]} line
 */
export function told(game, line) {
  const who = nameIn(game, line.seat);
  const words = line.ruling?.words.join(", ");
  switch (line.kind) {
    case "play": {
      const played = `${who} played ${line.text} for ${line.points}.`;
      if (!line.ruling) return played;
      const verdict = line.ruling.acceptable ? "acceptable" : "not acceptable";
      return `${played} ${nameIn(game, line.ruling.challenger)} challenged ${words}: ${verdict}.`;
    }
    case "exchange":
      return `${who} ${line.text.replace("exchange", "exchanged")}.`;
    case "pass":
      return `${who} passed.`;
    case "lost-turn":
      return `${who} lost a turn.`;
    case "withdrawal":
      return "The play came off.";
    case "went-out": {
      const left = line.text.match(/ \([^(]*\)$/)?.[0] ?? "";
      return `${who} used every tile, and gained ${line.points} for the tiles left over${left}.`;
    }
    default:
      return `${who}: ${line.text}, ${signed(line.points)}.`;
  }
}

/**
 * @param {Game} game
 * @param {number} seat Of one of three or four players, who is out while the others play on.
 */
export function leftText(game, seat) {
  return `${game.players[seat].name} is out of the game. The others play on.`;
}

/** @param {Game} game */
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
    const scores = game.players
      .flatMap(({ left, score }) => (left ? [] : score))
      .sort((a, b) => b - a);
    const margin =
      ["went-out", "scoreless", "agreed"].includes(game.how ?? "") && scores[0] - scores[1];
    return `${nameIn(game, winner)} won${margin ? ` by ${margin}` : ""}`;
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
  const offers = game.players.map((player) => player.offer);
  const event = document.getElementById("event-link")?.getAttribute("href");
  // An event may count a cancelled game as a forfeit.
  const over = () =>
    event && game.how === "cancelled"
      ? "It was called off. The event’s page says how the round counts for each player."
      : ending(game);
  place.classList.toggle("over", !game.live);
  fillIfChanged(place, [game.revision, game.you, game.ends_in === null], () => [
    h("strong", {}, headline(game)),
    h("p", { class: "muted small" }, game.live ? lately(game) : over()),
    ...game.players.map(
      ({ left }, seat) =>
        game.live && left && seat !== game.you && h("p", { class: "small" }, leftText(game, seat)),
    ),
    game.live &&
      game.scoreless_turns > 2 &&
      h("p", { class: "small" }, `${pluralize(game.scoreless_turns, "scoreless turn")} in a row.`),
    game.ends_in !== null &&
      !game.rules.days &&
      h(
        "p",
        { class: "small" },
        game.awaiting_acceptance
          ? "It is accepted in "
          : "If they do not come back, they are out in ",
        h("span", { class: "countdown" }),
        ".",
      ),
    ...offers.map((offer, seat) => offer && game.you !== null && offered(game, seat, offer, act)),
    game.paused && game.you !== null && control("resume", "Resume", act, "primary"),
    !game.live &&
      h(
        "div",
        { class: "row" },
        event && h("a", { class: "button primary", href: event }, "Back to the event"),
        game.sheet.length > 0 &&
          h(
            "a",
            { class: event ? "button" : "button primary", href: `/analysis/${game.id}?review` },
            "Review",
          ),
        game.rematch
          ? h("a", { class: "button", href: `/games/${game.rematch}` }, "To the rematch")
          : game.you !== null &&
              !event &&
              !offers.some(Boolean) &&
              control("rematch", "Rematch", act),
        gcgLink(game.id, "button"),
      ),
  ]);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function nameIn(game, seat) {
  return seat === game.you ? "You" : game.players[seat].name;
}

/**
 * The last move; and the one before too if a challenge came into it, since a robot answers at once.
 * @param {Game} game
 */
function lately(game) {
  const isFirst = game.you === game.on_turn && !game.sheet.some(({ seat }) => seat === game.you);
  const square = game.sheet.length ? "a square" : "the star";
  const how = matchMedia("(pointer: coarse)").matches
    ? `Tap ${square} and then your tiles, or drag them.`
    : `Click ${square} and type, or drag your tiles.`;
  if (!game.sheet.length) return isFirst ? how : "No moves yet.";
  const recent = game.sheet.slice(-3);
  const challenged = recent.findLastIndex((line) => line.ruling);
  return recent
    .slice(challenged)
    .map((line) => told(game, line))
    .concat(isFirst ? [how] : [])
    .join(" ");
}

/** @param {Game} game */
function ending(game) {
  const text = ENDINGS[game.how ?? "went-out"];
  const losers = [...game.players.keys()].filter((seat) => !game.winners.includes(seat));
  // Among three or four, it is the last to go. If only robots were left, that is a person.
  const people = losers.filter((seat) => game.players[seat].kind !== "robot");
  const loser = people.find((seat) => !game.players[seat].left) ?? people[0] ?? losers[0];
  if (/^[a-z]/.test(text)) return `${nameIn(game, loser)} ${text}`;
  const last = game.sheet.findLastIndex((line) => line.kind === "play");
  return (
    text ||
    game.sheet
      .slice(last)
      .map((line) => told(game, line))
      .join(" ")
  );
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {keyof OFFERS} offer
 * @param {Act} act
 */
function offered(game, seat, offer, act) {
  const own = seat === game.you;
  if (offer === "accept") return h("p", { class: "small" }, offerText(game, seat, offer));
  return h(
    "div",
    { class: "notice info row small" },
    h("span", { class: "grow" }, offerText(game, seat, offer)),
    !own &&
      game.players[game.you ?? 0].offer !== offer &&
      control(offer, "Accept", act, "primary little"),
    control("decline", own ? "Withdraw" : "Decline", act, "little"),
  );
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {keyof OFFERS} offer
 */
export function offerText(game, seat, offer) {
  if (offer === "accept") return `${nameIn(game, seat)} accepted it.`;
  const cancels = offer === "agree" && !game.board.flat().some(Boolean);
  return `${nameIn(game, seat)} offered ${cancels ? "to cancel the game" : OFFERS[offer]}.`;
}

/**
 * @param {Api["Action"]["action"]} action
 * @param {string} label
 * @param {Act} act
 */
function control(action, label, act, look = "") {
  return h(
    "button",
    { class: `button ${look}`, id: `do-${action}`, onclick: () => act(action) },
    label,
  );
}
