import { alone, eventPath, inTurn, isSure, record, showTrouble } from "../event-page.js";
import { get, sleep, ApiError, send } from "/static/core/api.js";
import { follow, retryUntilAnswered } from "/static/core/connection.js";
import { byId, fill, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

let known = Boolean(byId("own").dataset.known);
let [seen, troubled] = [0, ""];
/** @type {Api["PlayerGameView"] | null} What the page shows, and so the game that the form is for. */
let shown = null;

const refresh = inTurn(async () => {
  try {
    if (known) show(await get(`${eventPath}/my-game`));
  } catch (error) {
    if (!(error instanceof ApiError && [403, 404].includes(error.status))) throw error;
    // Their code has been used on another phone or taken away, or the event is put away.
    known = error.status === 404;
    byId("game").hidden = byId("result").hidden = true;
    byId("code").hidden = known;
  }
});

/** @param {Api["PlayerGameView"]} own */
function show(own) {
  const { game, opponent } = own;
  if (`${gameOf(own)}` !== `${shown && gameOf(shown)}`) form("result").reset();
  shown = own;
  byId("game").hidden = false;
  byId("code").hidden = true;
  byId("result").hidden = !game || !opponent || game.scores.length > 0 || Boolean(game.table);
  fill(byId("result-title"), `Send the result of round ${own.round}`);
  fill(byId("their-score"), `${opponent}’s score`);
  const another = () => (byId("code").hidden = false);
  const earlier = own.counted?.round !== own.round && own.counted;
  const label = earlier && !game?.scores.length ? `Next: round ${own.round}` : `Round ${own.round}`;
  fillIfChanged(byId("game"), own, () => [
    h(
      "div",
      { class: "row space-between" },
      h("h2", { translate: "no" }, own.name),
      h("a", { href: `${eventPath}/player-${own.player}` }, record(own)),
    ),
    earlier && h("p", { class: "notice info", role: "status" }, hasCounted(earlier)),
    h("div", {}, h("p", { class: "label" }, label), about(own)),
    ...(game && opponent ? news(own, game) : []),
    h("p", {}, actionButton("Not you?", another, "little quiet")),
  ]);
}

/**
 * The round and the opponent's id, which name a game.
 * @param {Api["PlayerGameView"]} own
 */
const gameOf = ({ round, game, player }) => [round, game?.players.find((id) => id !== player)];

/** @param {Api["CountedResult"]} result */
const hasCounted = ({ round, score, opponent, against }) =>
  `Your result for round ${round} has counted: you ${score}, ${opponent} ${against}.`;

/** @param {Api["PlayerGameView"]} own */
function about({ game, opponent, player, word_list: words }) {
  if (!game || !opponent)
    return [h("p", { class: "opponent" }, game ? alone(game) : "Not paired yet")];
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
function news(own, game) {
  const { player, opponent, round } = own;
  /** @param {number[]} scores */
  const ours = (scores) => (game.players[0] === player ? scores : scores.toReversed());
  /** @param {number[]} scores */
  const told = (scores) => `you ${ours(scores)[0]}, ${opponent} ${ours(scores)[1]}`;
  if (game.scores.length)
    return [
      h("p", { class: "notice info", role: "status" }, `The result is in: ${told(game.scores)}.`),
    ];
  const [mine, theirs] = [true, false].map((isMine) =>
    game.claims.find((one) => (one.player === player) === isMine),
  );
  const next = theirs
    ? "You disagree, so please see the director."
    : "It counts once your opponent or the director confirms it.";
  const takeBack = async () => show(await send("DELETE", `${eventPath}/my-game/${round}`));
  return [
    game.table &&
      h("a", { class: "button primary", href: `/games/${game.table}` }, "Go to your board"),
    mine && h("p", { class: "notice", role: "status" }, `You sent: ${told(mine.scores)}. ${next}`),
    mine && h("p", {}, actionButton("Take it back", takeBack, "little")),
    theirs &&
      h("p", { class: "notice info", role: "status" }, `${opponent} sent: ${told(theirs.scores)}.`),
    theirs &&
      actionButton(
        "Confirm this result",
        () => sendResult(own, ours(theirs.scores), true),
        "primary",
      ),
  ];
}

/**
 * @param {Api["PlayerGameView"]} own The game that the player saw, whatever the page has shown since.
 * @param {number[]} scores
 * @param {boolean} sure
 */
async function sendResult(own, [score, against], sure, word = field(form("result"), "word").value) {
  const [round, opponent] = gameOf(own);
  const result = { round, opponent, score, against, word, sure };
  /** @type {Api["PlayerGameView"]} */
  const answer = await retryUntilAnswered((signal) =>
    send("POST", `${eventPath}/my-game`, result, signal),
  );
  if (!answer.question) show(answer);
  else if (await isSure(answer.question)) await sendResult(own, [score, against], true, word);
}

onSubmit(
  "result",
  ({ score, against }) => shown && sendResult(shown, [Number(score), Number(against)], false),
);
onSubmit("code", async (values, sent) => {
  await send("POST", `${eventPath}/join`, values);
  sent.reset();
  known = true;
  await refresh();
});

const catchUp = inTurn(async () => {
  await sleep(Math.random() * 12 * Number(byId("page").dataset.players));
  await reportErrors(refresh);
});
reportErrors(refresh);
follow(
  eventPath,
  ({ revision }) => revision !== seen && ((seen = revision), catchUp()),
  (trouble) => {
    showTrouble(trouble);
    if (trouble && trouble !== troubled) refresh().catch(() => {});
    troubled = trouble;
  },
);
