/** The "My game" page, on which a player sees their pairing and sends their result. */

import { api, guestApi } from "/static/core/api.js";
import { retryUntilAnswered } from "/static/core/connection.js";
import { byId, fill, fillIfChanged, h, spacedRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { ClockDisplay } from "/static/hall/round-clock.js";
import { coalesce, confirmAction } from "../controls.js";
import { eventId, eventPath, followEvent, isShutOut, stagger } from "../event-page.js";
import { describeBye, formatRecord } from "../format.js";

let known = Boolean(byId("own").dataset.known);
let seen = 0;
const params = { event: eventId };
/** @type {Api["PlayerGameView"] | null} The game on the page, which the form is for. */
let shown = null;

const refresh = coalesce(async () => {
  try {
    if (known) show(await api.get("/events/{event}/my-game", params));
  } catch (error) {
    if (!isShutOut(error)) throw error;
    // Their code has been used on another phone or taken away, or the event is put away.
    known = error.status === 404;
    byId("game").hidden = byId("result").hidden = true;
    byId("code").hidden = known;
  }
});

/** @param {Api["PlayerGameView"]} own */
function show(own) {
  const { game, opponent } = own;
  if (own.round !== shown?.round || opponentId(own) !== opponentId(shown)) form("result").reset();
  shown = own;
  byId("game").hidden = false;
  byId("code").hidden = true;
  byId("result").hidden = !game || !opponent || game.scores.length > 0 || Boolean(game.table);
  fill(byId("result-title"), `Send the result of round ${own.round}`);
  fill(byId("their-score"), `${opponent}’s score`);
  const another = () => (byId("code").hidden = false);
  const earlier = own.counted?.round !== own.round && own.counted;
  const label = earlier && !game?.scores.length ? `Next: round ${own.round}` : `Round ${own.round}`;
  const record = h("a", { href: `${eventPath}/player-${own.player}` }, formatRecord(own));
  fillIfChanged(byId("game"), own, () => [
    spacedRow(h("h2", { translate: "no" }, own.name), record),
    earlier && notice(describeCounted(earlier)),
    h("div", {}, h("p", { class: "label" }, label), describePairing(own)),
    ...(game && opponent ? resultNotices(own, game) : []),
    h("p", {}, actionButton("Not you?", another, "little quiet")),
  ]);
}

/** @param {Api["PlayerGameView"]} own */
const opponentId = ({ game, player }) => game?.players.find((id) => id !== player);

/** @param {string} text */
const notice = (text, look = "info") => h("p", { class: `notice ${look}`, role: "status" }, text);

/** @param {Api["CountedResult"]} result */
const describeCounted = ({ round, score, opponent, against }) =>
  `Your result for round ${round} has counted: you ${score}, ${opponent} ${against}.`;

/** @param {Api["PlayerGameView"]} own */
function describePairing({ game, opponent, player, word_list: words }) {
  if (!game || !opponent)
    return [h("p", { class: "opponent" }, game ? describeBye(game) : "Not paired yet")];
  const turn =
    { draw: "Draw for the start", unknown: "" }[/** @type {string} */ (game.start)] ??
    `You go ${game.players[0] === player ? "first" : "second"}`;
  const details = [game.board && `Board ${game.board}`, turn, words].filter(Boolean);
  return [
    h("p", { class: "opponent", translate: "no" }, `v ${opponent}`),
    h("p", {}, details.join(" · ")),
  ];
}

/**
 * @param {Api["PlayerGameView"]} own
 * @param {Api["EventGameView"]} game
 */
function resultNotices(own, game) {
  const { player, opponent, round } = own;
  /** @param {number[]} scores */
  const ours = (scores) => (game.players[0] === player ? scores : scores.toReversed());
  /** @param {number[]} scores */
  const formatScores = (scores) => `you ${ours(scores)[0]}, ${opponent} ${ours(scores)[1]}`;
  if (game.scores.length) return [notice(`The result is in: ${formatScores(game.scores)}.`)];
  const mine = game.claims.find((claim) => claim.player === player);
  const theirs = game.claims.find((claim) => claim.player !== player);
  const next = theirs
    ? "You disagree, so please see the director."
    : "It counts once your opponent or the director confirms it.";
  const takeBack = async () =>
    show(await guestApi.delete("/events/{event}/my-game/{round}", { ...params, round }));
  const confirm = () => theirs && sendResult(own, ours(theirs.scores), true);
  const board = { class: "button primary", href: `/games/${game.table}` };
  return [
    game.table && h("a", board, "Go to your board"),
    mine && notice(`You sent: ${formatScores(mine.scores)}. ${next}`, ""),
    mine && h("p", {}, actionButton("Take it back", takeBack, "little")),
    theirs && notice(`${opponent} sent: ${formatScores(theirs.scores)}.`),
    theirs && actionButton("Confirm this result", confirm, "primary"),
  ];
}

/**
 * @param {Api["PlayerGameView"]} own The game that the player saw, whatever the page has shown since.
 * @param {number[]} scores
 * @param {boolean} sure
 */
async function sendResult(own, [score, against], sure, word = field(form("result"), "word").value) {
  const result = { round: own.round, opponent: opponentId(own), score, against, word, sure };
  const answer = await retryUntilAnswered((signal) =>
    guestApi.post("/events/{event}/my-game", params, result, signal),
  );
  if (!answer.question) show(answer);
  else if (await confirmAction(answer.question))
    await sendResult(own, [score, against], true, word);
}

onSubmit(
  "result",
  ({ score, against }) => shown && sendResult(shown, [Number(score), Number(against)], false),
);
onSubmit("code", async ({ code }, sent) => {
  await guestApi.post("/events/{event}/join", params, { code });
  sent.reset();
  known = true;
  await refresh();
});

const catchUp = coalesce(() => stagger().then(() => reportErrors(refresh)));
reportErrors(refresh);
const clock = new ClockDisplay(byId("clock"));
followEvent((counts) => {
  clock.follow(counts, seen ? stagger : undefined);
  if (counts.revision !== seen) catchUp();
  seen = counts.revision;
}, refresh);
