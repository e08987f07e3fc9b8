import { call, ApiError } from "/static/core/api.js";
import { all, byId, fill, find } from "/static/core/dom.js";
import { formDialog, textField, checkboxField } from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors, whileBusy } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

const frame = byId("station");
const { station, locked, verdictSeconds, idleSeconds } = frame.dataset;
const words = find("#words", HTMLTextAreaElement);
// A key that is held down, or a double tap, must not wipe the verdict unseen.
const SETTLING = 500;
let [step, count, timer, since] = ["counting", 0, 0, 0];

for (const control of all("[data-count]"))
  control.addEventListener("click", () => begin(Number(control.dataset.count)));
byId("again").addEventListener("click", () => show("counting"));
byId("judge").addEventListener("click", judge);
byId("leave").addEventListener("click", leave);
words.addEventListener("input", () => (fill(byId("problem")), wait()));

frame.addEventListener("click", ({ target }) => {
  if (target === byId("leave")) return;
  fillTheScreen();
  if (step === "verdict" && performance.now() > since + SETTLING) show("counting");
});
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key !== "Escape") fillTheScreen();
  if (step === "verdict") {
    event.preventDefault();
    if (!event.repeat && performance.now() > since + SETTLING) show("counting");
  } else if (event.key === "Escape") show("counting");
  else if (step === "typing" && event.key === "Tab" && !event.shiftKey) {
    event.preventDefault();
    judge();
  } else if (step === "counting" && /^[1-8]$/.test(event.key)) {
    event.preventDefault();
    begin(Number(event.key));
  }
});
if (locked) {
  addEventListener("contextmenu", (event) => event.preventDefault());
  saveLocal("locked to station", Date.now()); // which masthead.js hears of in this browser's other pages
}

/** @param {number} challenged */
function begin(challenged) {
  count = challenged;
  fill(
    byId("type-them"),
    `Challenger: type the ${count === 1 ? "word" : pluralize(count, "word")}`,
  );
  show("typing");
  words.focus();
}

function judge() {
  return whileBusy(
    byId("judge"),
    async () => {
      wait();
      words.focus();
      /** @type {Api["Judgement"]} */
      const verdict = await call("POST", `/judge/stations/${station}/challenges`, {
        count,
        words: words.value,
      }).catch(unlessClosed);
      show("verdict");
      frame.dataset.acceptable = `${verdict.acceptable}`;
      fill(byId("said"), verdict.acceptable ? "Acceptable" : "Not acceptable");
      fill(byId("echo"), verdict.words.join(" "));
    },
    byId("problem"),
  );
}

/** @param {string} next Nothing of one challenge is left for the next players to see. */
function show(next) {
  [step, since] = [next, performance.now()];
  for (const part of all("#station section")) part.hidden = part.id !== next;
  for (const id of ["problem", "said", "echo"]) fill(byId(id));
  delete frame.dataset.acceptable;
  words.value = "";
  wait();
}

function wait() {
  clearTimeout(timer);
  const seconds = step === "verdict" ? verdictSeconds : idleSeconds;
  if (step !== "counting") timer = setTimeout(() => show("counting"), 1000 * Number(seconds));
}

/** A browser allows it only after a press. Escape is then the page's, where that can be asked for. */
function fillTheScreen() {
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
    const path = `/judge/stations/${station}/leave?close=${!!close}`;
    await call("POST", path, { password }).catch(unlessClosed);
    location.replace("/judge");
  };
  if (!locked) return reportErrors(() => go({ close: isOpener ? "on" : "" }));
  return formDialog(
    "Leave the station",
    (close) => {
      setTimeout(close, 4000 * Number(idleSeconds));
      return [
        textField("password", "Its password", "", {
          type: "password",
          maxlength: 200,
          autocomplete: "off",
        }),
        checkboxField("close", "Close it on every device", isOpener),
      ];
    },
    "Leave",
    go,
  );
}

/** @param {unknown} error */
function unlessClosed(error) {
  if (error instanceof ApiError && error.status === 404) location.reload();
  throw error;
}
