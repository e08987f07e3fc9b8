import { alone, eventPath, inTurn, isSure, record, showTrouble } from "../events/words.js";
import { get, pause, Refusal, send } from "../lib/api.js";
import { follow } from "../lib/connection.js";
import { byId, fill, h, refill } from "../lib/dom.js";
import { action } from "../lib/fields.js";
import { field, form, onSubmit } from "../lib/forms.js";
import { attempt } from "../lib/notices.js";

let known = Boolean(byId("own").dataset.known);
let [round, seen] = [0, 0];

const refresh = inTurn(async () => {
  try {
    if (known) show(await get(`${eventPath}/my-game`));
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 403)) throw error;
    known = false; // their code has been used on another phone, or taken away
    byId("game").hidden = byId("result").hidden = true;
    byId("code").hidden = false;
  }
});

/** @param {Api["OwnGame"]} own */
function show(own) {
  const { game, opponent } = own;
  if (own.round !== round) form("result").reset();
  round = own.round;
  byId("game").hidden = false;
  byId("code").hidden = true;
  byId("result").hidden = !game || !opponent || game.scores.length > 0 || Boolean(game.table);
  fill(byId("their-score"), `${opponent}’s score`);
  const another = () => (byId("code").hidden = false);
  refill(byId("game"), own, () => [
    h(
      "div",
      { class: "row apart" },
      h("h2", { translate: "no" }, own.name),
      h("a", { href: `${eventPath}/player-${own.player}` }, record(own)),
    ),
    h("div", {}, h("p", { class: "label" }, `Round ${own.round}`), about(own)),
    ...(game && opponent ? news(own, game) : []),
    h("p", {}, action("Not you?", another, "little quiet")),
  ]);
}

/** @param {Api["OwnGame"]} own */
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
 * @param {Api["OwnGame"]} own
 * @param {Api["PairedGame"]} game
 */
function news({ player, opponent }, game) {
  /** @param {number[]} scores */
  const ours = (scores) => (game.players[0] === player ? scores : scores.toReversed());
  /** @param {number[]} scores */
  const told = (scores) => `you ${ours(scores)[0]}, ${opponent} ${ours(scores)[1]}`;
  if (game.scores.length)
    return [
      h("p", { class: "notice calm", role: "status" }, `The result is in: ${told(game.scores)}.`),
    ];
  const [mine, theirs] = [true, false].map((own) =>
    game.claims.find((one) => (one.player === player) === own),
  );
  const next = theirs
    ? "You disagree, so please see the director."
    : "It counts once your opponent or the director confirms it.";
  return [
    game.table &&
      h("a", { class: "button primary", href: `/games/${game.table}` }, "Go to your board"),
    mine && h("p", { class: "notice", role: "status" }, `You sent: ${told(mine.scores)}. ${next}`),
    theirs &&
      h("p", { class: "notice calm", role: "status" }, `${opponent} sent: ${told(theirs.scores)}.`),
    theirs && action("Confirm this result", () => sendResult(ours(theirs.scores), true), "primary"),
  ];
}

/**
 * @param {number[]} scores
 * @param {boolean} sure
 */
async function sendResult([score, against], sure) {
  const word = field(form("result"), "word").value;
  /** @type {Api["OwnGame"]} */
  const own = await send("POST", `${eventPath}/my-game`, { round, score, against, word, sure });
  if (!own.question) show(own);
  else if (await isSure(own.question)) await sendResult([score, against], true);
}

onSubmit("result", ({ score, against }) => sendResult([Number(score), Number(against)], false));
onSubmit("code", async (values, sent) => {
  await send("POST", `${eventPath}/join`, values);
  sent.reset();
  known = true;
  await refresh();
});

const catchUp = inTurn(async () => {
  await pause(Math.random() * 12 * Number(byId("page").dataset.players));
  await attempt(refresh);
});
attempt(refresh);
follow(
  eventPath,
  ({ revision }) => revision !== seen && ((seen = revision), catchUp()),
  showTrouble,
);
