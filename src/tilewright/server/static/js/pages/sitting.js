import { Desk } from "../board/desk.js";
import { listenForKeys } from "../board/keys.js";
import { placedOf } from "../board/scoring.js";
import { asTyped } from "../board/tiles.js";
import { showPanels } from "../duplicate/telling.js";
import { me, send } from "../lib/api.js";
import { follow, insist } from "../lib/connection.js";
import { confirmed } from "../lib/dialogs.js";
import { all, button, byId, find } from "../lib/dom.js";
import { copy, onClick, onSubmit } from "../lib/forms.js";
import { attempt, speak, toast } from "../lib/notices.js";
import { clockTime, sentence } from "../lib/words.js";

const path = `/duplicate/${byId("arena").dataset.sitting}`;
const LAST_CALL = 1500; // milliseconds before the end, at which tiles on the board are submitted
/** @type {Api["Sitting"]} */
let sitting;
/** @type {Desk} */
let desk;
let [heardAt, called] = [0, 0];

follow(path, show, (trouble) => (byId("connection").textContent = trouble && sentence(trouble)));
onClick("play", goOn);
onClick("nothing", () => submit("", true));
onClick("final", () => submit(sitting.yours?.move ?? "", true));
onClick("leave", async () => {
  const text =
    sitting.kind === "room"
      ? "Your points stand, and anyone else plays on."
      : "It ends here, with the points that you have.";
  if ((await confirmed("Leave this game?", text, "Leave")) && (await take({ action: "leave" })))
    location.assign("/duplicate");
});
if (document.getElementById("copy")) onClick("copy", () => copy(find("#link", HTMLInputElement)));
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
  desk.board.grid.focus({ preventScroll: true });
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
  return attempt(async () =>
    show(await insist((signal) => send("POST", `${path}/steps`, sent, signal))),
  );
}

function tick() {
  if (!sitting || sitting.ends_in === null) return;
  const left = Math.max(sitting.ends_in - (performance.now() - heardAt), 0);
  for (const clock of all(".countdown")) {
    clock.textContent = clockTime(left);
    clock.classList.toggle("low", left < 15_000);
  }
  const { play } = desk;
  if (
    left < LAST_CALL &&
    called !== sitting.round &&
    mayPlay() &&
    !sitting.yours &&
    play.fault === undefined
  ) {
    called = sitting.round;
    submit(play.move);
  }
}
