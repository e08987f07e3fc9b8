/** A word judge's station: it asks how many words, takes them, and shows one verdict. */

import { api, ApiError } from "/static/core/api.js";
import { all, byId, fill, find } from "/static/core/dom.js";
import { formDialog, textField, checkboxField } from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, whileBusy } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

const frame = byId("station");
const { station = "", locked, verdictSeconds, idleSeconds } = frame.dataset;
const words = find("#words", HTMLTextAreaElement);
// A held key or a double tap must not clear the verdict before it has been seen.
const MIN_VERDICT_MILLISECONDS = 500;
const submit = () => whileBusy(byId("judge"), judge, byId("problem"));
let [step, count, timer, since] = ["counting", 0, 0, 0];

for (const control of all("[data-count]"))
  control.addEventListener("click", () => begin(Number(control.dataset.count)));
byId("again").addEventListener("click", () => show("counting"));
byId("judge").addEventListener("click", submit);
byId("leave").addEventListener("click", leave);
words.addEventListener("input", () => (fill(byId("problem")), restartTimer()));

frame.addEventListener("click", ({ target }) => {
  if (target === byId("leave")) return;
  enterFullScreen();
  if (step === "verdict" && performance.now() > since + MIN_VERDICT_MILLISECONDS) show("counting");
});
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key !== "Escape") enterFullScreen();
  if (step === "verdict") {
    event.preventDefault();
    if (!event.repeat && performance.now() > since + MIN_VERDICT_MILLISECONDS) show("counting");
  } else if (event.key === "Escape") show("counting");
  else if (step === "typing" && event.key === "Tab" && !event.shiftKey) {
    event.preventDefault();
    submit();
  } else if (step === "counting" && /^[1-8]$/.test(event.key)) {
    event.preventDefault();
    begin(Number(event.key));
  }
});
if (locked) {
  addEventListener("contextmenu", (event) => event.preventDefault());
  // masthead.js sees this change in the browser's other tabs, and sends them to the station.
  saveLocal("locked to station", Date.now());
}

/** @param {number} challenged */
function begin(challenged) {
  count = challenged;
  const wanted = count === 1 ? "word" : pluralize(count, "word");
  fill(byId("type-them"), `Challenger: type the ${wanted}`);
  show("typing");
  words.focus();
}

async function judge() {
  restartTimer();
  words.focus();
  const body = { count, words: words.value };
  const pending = api.post("/judge/stations/{station}/challenges", { station }, body);
  const verdict = await pending.catch(reloadIfClosed);
  show("verdict");
  frame.dataset.acceptable = `${verdict.acceptable}`;
  fill(byId("said"), verdict.acceptable ? "Acceptable" : "Not acceptable");
  fill(byId("echo"), verdict.words.join(" "));
}

/** @param {string} next The step to show. All else is cleared, so the next players see nothing. */
function show(next) {
  [step, since] = [next, performance.now()];
  for (const part of all("#station section")) part.hidden = part.id !== next;
  for (const id of ["problem", "said", "echo"]) fill(byId(id));
  delete frame.dataset.acceptable;
  words.value = "";
  restartTimer();
}

function restartTimer() {
  clearTimeout(timer);
  const seconds = step === "verdict" ? verdictSeconds : idleSeconds;
  if (step !== "counting") timer = setTimeout(() => show("counting"), 1000 * Number(seconds));
}

/** Goes full screen, which needs a key press or a tap. Captures Escape too, where that is allowed. */
function enterFullScreen() {
  if (document.fullscreenElement) return;
  const { keyboard } = /** @type {any} */ (navigator);
  document.documentElement
    .requestFullscreen?.()
    .then(() => keyboard?.lock(["Escape"]))
    .catch(() => {});
}

function leave() {
  const isOpener = loadLocal("opened station") === station;
  /** @param {Record<string, string>} values */
  const go = async ({ password, close }) => {
    const params = { station, close: !!close };
    await api.post("/judge/stations/{station}/leave", params, { password }).catch(reloadIfClosed);
    location.replace("/judge");
  };
  if (!locked) return reportErrors(() => go({ close: isOpener ? "on" : "" }));
  const secret = { type: "password", maxlength: 200, autocomplete: "off" };
  const content = (/** @type {() => void} */ dismiss) => {
    setTimeout(dismiss, 4000 * Number(idleSeconds));
    const password = textField("password", "Its password", "", secret);
    return [password, checkboxField("close", "Close it on every device", isOpener)];
  };
  return formDialog("Leave the station", content, "Leave", go);
}

/** @type {(error: unknown) => never} */
function reloadIfClosed(error) {
  if (error instanceof ApiError && error.status === 404) location.reload();
  throw error;
}
