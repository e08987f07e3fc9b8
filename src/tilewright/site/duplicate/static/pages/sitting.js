import { Desk } from "/static/core/board/desk.js";
import { listenForKeys } from "/static/core/board/keys.js";
import { placedOf } from "/static/core/board/scoring.js";
import { asTyped } from "/static/core/board/tiles.js";
import { showPanels } from "../telling.js";
import { me, send } from "/static/core/api.js";
import { follow, retryUntilAnswered } from "/static/core/connection.js";
import { openDialog, dialogButtons, confirmDialog } from "/static/core/dialogs.js";
import { all, button, byId, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { copyToClipboard, onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { formatClock, sentence } from "/static/core/format.js";

const path = `/duplicate/${byId("arena").dataset.sitting}`;
const LAST_CALL = 1500; // milliseconds before the end, at which tiles on the board are submitted
const STOPPED = "The site cannot store plays just now, so the clock stands still.";
/** @type {Api["Sitting"]} */
let sitting;
/** @type {Desk} */
let desk;
let [heardAt, called] = [0, 0];
/** @type {number | undefined} When the connection was lost, since the site may be down. */
let lostAt;

follow(path, show, (trouble) => {
  lostAt = trouble ? (lostAt ?? performance.now()) : undefined;
  byId("connection").textContent = trouble && sentence(trouble);
});
onClick("play", goOn);
onClick("nothing", makeNoPlay);
onClick("final", makeFinal);
onClick("leave", async () => {
  const text =
    sitting.kind === "room"
      ? "Your points stand, and anyone else plays on."
      : "It ends here, with the points that you have.";
  if ((await confirmDialog("Leave this game?", text, "Leave")) && (await take({ action: "leave" })))
    location.assign("/duplicate");
});
if (document.getElementById("copy"))
  onClick("copy", () => copyToClipboard(find("#link", HTMLInputElement)));
onSubmit(
  "typed-move",
  async ({ move }, form) => (await submit(asTyped(move, desk.tiles))) && form.reset(),
);
setInterval(tick, 200);

const mayPlay = () => sitting.phase === "open" && sitting.entered && !sitting.final;

/** @param {Api["Sitting"]} news */
function show(news) {
  const before = /** @type {Api["Sitting"] | undefined} */ (sitting);
  if (before && news.revision < before.revision) return;
  [sitting, heardAt] = [news, performance.now()];
  if (!before) {
    desk = new Desk(news.rules);
    desk.onChange = showControls;
    listenForKeys(desk, () => button("play").click(), {});
  }
  if (news.round !== before?.round || news.phase !== before.phase) {
    Object.assign(desk.hand, { pieces: [], arrow: null, board: news.board });
    desk.hand.redraw(news.rack);
    desk.latest = placedOf(news.rounds.at(-1)?.top.placed ?? []);
    if (news.rack.length)
      speak(`Round ${news.round}. Rack: ${news.rack.map(desk.tiles.spoken).join(", ")}`);
  }
  if (news.yours && news.yours.move !== before?.yours?.move)
    desk.hand.lay(placedOf(news.yours.placed));
  byId("rack-row").hidden = news.phase !== "open";
  document.getElementById("code")?.toggleAttribute("hidden", news.phase !== "waiting");
  desk.draw();
  showPanels(news);
  byId("connection").textContent = news.clock_runs ? "" : STOPPED;
  tick();
}

function showControls() {
  const { phase, entered, host, kind, yours } = sitting;
  const { play, hand } = desk;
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

async function goOn() {
  if (!sitting.entered) {
    const wasNobody = !me.kind; // and so is this page's socket
    if ((await take({ action: "join" })) && wasNobody) location.reload();
  } else if (sitting.phase !== "open") await take({ action: "next" });
  else if (desk.play.fault === undefined) await submit(desk.play.move);
  else toast(sentence(desk.play.fault));
  // The player may have begun to type a move while the answer was on its way.
  if (!document.activeElement?.matches("input")) desk.board.grid.focus({ preventScroll: true });
}

/** The play on the board is the one that is meant, unless it looks like only a try. */
async function makeFinal() {
  const { play, hand } = desk;
  const { yours, round } = sitting;
  if (!yours) return;
  if (play.fault === undefined && play.score >= yours.points) return submit(play.move, true);
  const submitted = `${yours.text} for ${yours.points}`;
  const move = hand.placed.length ? await chooseFinal(yours.move, submitted) : yours.move;
  if (move && round === sitting.round) await submit(move, true);
}

/**
 * @param {string} move The play that was submitted.
 * @param {string} label
 * @returns {Promise<string>} Empty if the player goes back to the board.
 */
function chooseFinal(move, label) {
  const { play } = desk;
  const text =
    play.fault === undefined
      ? "The play on the board scores less than the one that you submitted."
      : "The tiles on the board do not make a play.";
  return openDialog("Which play is final?", (answer) => [
    h("p", {}, text),
    dialogButtons(
      () => answer(""),
      ...(play.fault === undefined
        ? [actionButton(`On the board, for ${play.score}`, () => answer(play.move))]
        : []),
      actionButton(label, () => answer(move), "primary"),
    ),
  ]);
}

async function makeNoPlay() {
  const { round } = sitting;
  const text =
    "There is a play on the board, which you have not submitted. You will score nothing.";
  const isMeant =
    desk.play.fault !== undefined || (await confirmDialog("Make no play?", text, "No play"));
  if (isMeant && round === sitting.round) await submit("", true);
}

/**
 * @param {string} move
 * @param {boolean} final
 */
function submit(move, final = sitting.kind !== "room") {
  return take({ action: "submit", move, final });
}

/** @param {Api["SittingStep"]} step */
function take(step) {
  const sent = { ...step, round: sitting.round };
  return reportErrors(async () =>
    show(await retryUntilAnswered((signal) => send("POST", `${path}/steps`, sent, signal))),
  );
}

function tick() {
  if (!sitting || sitting.ends_in === null) return;
  const elapsed = sitting.clock_runs ? (lostAt ?? performance.now()) - heardAt : 0;
  const left = Math.max(sitting.ends_in - elapsed, 0);
  for (const clock of all(".countdown")) {
    clock.textContent = formatClock(left);
    clock.classList.toggle("low", left < 15_000);
  }
  const { play } = desk;
  if (
    left < LAST_CALL &&
    sitting.clock_runs &&
    called !== sitting.round &&
    mayPlay() &&
    !sitting.yours &&
    play.fault === undefined
  ) {
    called = sitting.round;
    submit(play.move);
  }
}
