/** The page on which a game of duplicate is played or watched. */

import { BoardInput } from "/static/core/board/board-input.js";
import { listenForKeys } from "/static/core/board/keyboard.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { normalizeTypedMove } from "/static/core/board/tiles.js";
import { showPanels } from "../panels.js";
import { guestApi, me } from "/static/core/api.js";
import { subscribe, retryUntilAnswered } from "/static/core/connection.js";
import { openDialog, dialogButtons, confirmDialog } from "/static/core/dialogs.js";
import { all, button, byId, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { copyToClipboard, onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { formatClock, sentence } from "/static/core/format.js";

const params = { sitting: byId("arena").dataset.sitting ?? "" };
const LAST_CALL = 1500; // with this many milliseconds left, laid tiles are submitted
const STOPPED = "The site cannot store plays just now, so the clock stands still.";
/** @type {Api["DuplicateSession"]} */
let session;
/** @type {BoardInput} */
let boardInput;
let [updatedAt, autoSubmittedRound] = [0, 0];
/** @type {number | undefined} When the connection was lost. The countdown stops there. */
let lostAt;

subscribe("/duplicate/{sitting}", params, show, (problem) => {
  lostAt = problem ? (lostAt ?? performance.now()) : undefined;
  byId("connection").textContent = problem && sentence(problem);
});
onClick("play", onMainButton);
onClick("nothing", makeNoPlay);
onClick("final", makeFinal);
onClick("leave", async () => {
  const inRoom = "Your points stand, and anyone else plays on.";
  const text = session.kind === "room" ? inRoom : "It ends here, with the points that you have.";
  if (!(await confirmDialog("Leave this game?", text, "Leave"))) return;
  if (await sendStep({ action: "leave" })) location.assign("/duplicate");
});
if (document.getElementById("copy"))
  onClick("copy", () => copyToClipboard(find("#link", HTMLInputElement)));
onSubmit("typed-move", async ({ move }, form) => {
  if (await submit(normalizeTypedMove(move, boardInput.tiles))) form.reset();
});
setInterval(tick, 200);

const mayPlay = () => session.phase === "open" && session.entered && !session.final;

/** @param {Api["DuplicateSession"]} latest */
function show(latest) {
  const before = /** @type {Api["DuplicateSession"] | undefined} */ (session);
  if (before && latest.revision < before.revision) return;
  [session, updatedAt] = [latest, performance.now()];
  if (!before) {
    boardInput = new BoardInput(latest.rules);
    boardInput.onChange = showControls;
    listenForKeys(boardInput, () => button("play").click());
  }
  if (latest.round !== before?.round || latest.phase !== before.phase) {
    boardInput.hand.reset(latest.board, latest.rack);
    boardInput.latest = toPlacedTiles(latest.rounds.at(-1)?.top.placed ?? []);
    if (latest.rack.length)
      speak(`Round ${latest.round}. Rack: ${latest.rack.map(boardInput.tiles.spoken).join(", ")}`);
  }
  if (latest.yours && latest.yours.move !== before?.yours?.move)
    boardInput.hand.lay(toPlacedTiles(latest.yours.placed));
  byId("rack-row").hidden = latest.phase !== "open";
  document.getElementById("code")?.toggleAttribute("hidden", latest.phase !== "waiting");
  boardInput.draw();
  showPanels(latest);
  byId("connection").textContent = latest.clock_runs ? "" : STOPPED;
  tick();
}

function showControls() {
  const { phase, entered, host, kind, yours } = session;
  const { play, hand } = boardInput;
  const goesOn = host && { waiting: "Start", shown: "Next rack", open: "", over: "" }[phase];
  const submits = mayPlay() && (play.fault === undefined ? `Submit for ${play.score}` : "Submit");
  const label = phase !== "over" && !entered ? "Join" : goesOn || submits || "";
  Object.assign(button("play"), { textContent: label, hidden: !label });
  button("play").disabled = mayPlay() && !hand.placed.length;
  byId("final").hidden = !(mayPlay() && kind === "room" && yours);
  byId("nothing").hidden = !mayPlay() || !!yours;
  byId("typing").hidden = !mayPlay();
  byId("leave").hidden = !entered || phase === "over";
}

async function onMainButton() {
  if (!session.entered) {
    const wasAnonymous = !me.kind; // if so, the socket is anonymous too, and must reconnect
    if ((await sendStep({ action: "join" })) && wasAnonymous) location.reload();
  } else if (session.phase !== "open") await sendStep({ action: "next" });
  else if (boardInput.play.fault === undefined) await submit(boardInput.play.move);
  else toast(sentence(boardInput.play.fault));
  // The player may have begun to type a move while the answer was on its way.
  if (!document.activeElement?.matches("input")) boardInput.board.focus();
}

/** Makes the play on the board final. Asks first if it scores less than the submitted play. */
async function makeFinal() {
  const { play, hand } = boardInput;
  const { yours, round } = session;
  if (!yours) return;
  if (play.fault === undefined && play.score >= yours.points) return submit(play.move, true);
  const submitted = `${yours.text} for ${yours.points}`;
  const move = hand.placed.length ? await chooseFinal(yours.move, submitted) : yours.move;
  if (move && round === session.round) await submit(move, true);
}

/**
 * @param {string} move The play that was submitted.
 * @param {string} label
 * @returns {Promise<string>} Empty if the player goes back to the board.
 */
function chooseFinal(move, label) {
  const { play } = boardInput;
  return openDialog("Which play is final?", (answer) => {
    let text = "The tiles on the board do not make a play.";
    const choices = [actionButton(label, () => answer(move), "primary")];
    if (play.fault === undefined) {
      text = "The play on the board scores less than the one that you submitted.";
      choices.unshift(actionButton(`On the board, for ${play.score}`, () => answer(play.move)));
    }
    return [h("p", {}, text), dialogButtons(() => answer(""), ...choices)];
  });
}

async function makeNoPlay() {
  const { round } = session;
  const text =
    "There is a play on the board, which you have not submitted. You will score nothing.";
  const isConfirmed =
    boardInput.play.fault !== undefined || (await confirmDialog("Make no play?", text, "No play"));
  if (isConfirmed && round === session.round) await submit("", true);
}

/** @param {string} move */
function submit(move, final = session.kind !== "room") {
  return sendStep({ action: "submit", move, final });
}

/** @param {Api["DuplicateStepRequest"]} step */
function sendStep(step) {
  const body = { ...step, round: session.round };
  /** @param {AbortSignal} signal */
  const post = (signal) => guestApi.post("/duplicate/{sitting}/steps", params, body, signal);
  return reportErrors(async () => show(await retryUntilAnswered(post)));
}

function tick() {
  if (!session || session.ends_in === null) return;
  const elapsed = session.clock_runs ? (lostAt ?? performance.now()) - updatedAt : 0;
  const left = Math.max(session.ends_in - elapsed, 0);
  for (const clock of all(".countdown")) {
    clock.textContent = formatClock(left);
    clock.classList.toggle("low", left < 15_000);
  }
  const { play } = boardInput;
  const isLastCall = left < LAST_CALL && session.clock_runs && autoSubmittedRound !== session.round;
  if (isLastCall && mayPlay() && !session.yours && play.fault === undefined) {
    autoSubmittedRound = session.round;
    submit(play.move);
  }
}
