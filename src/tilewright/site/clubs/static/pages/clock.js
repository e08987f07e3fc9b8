import { Clock } from "../clock.js";
import { ApiError } from "/static/core/api.js";
import { button, byId, fill, find, h } from "/static/core/dom.js";
import { actionButton, formDialog, fields, numberField, textField } from "/static/core/fields.js";
import { formatClock } from "/static/core/format.js";

const SEATS = [0, 1];
let clock = new Clock();
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;

/** @param {number} seat */
const shown = (seat) => formatClock(1000 * clock.seconds(seat));

function draw() {
  const isRunning = clock.since !== null;
  for (const seat of SEATS) {
    const [side, penalty] = [byId(`side-${seat}`), clock.penalty(seat)];
    const stopped = clock.toMove === seat && !isRunning ? "Stopped until Resume" : "";
    const hint = clock.toMove === null ? "Tap to start your opponent’s time" : stopped;
    side.classList.toggle("running", isRunning && clock.toMove === seat);
    side.classList.toggle("to-move", !isRunning && clock.toMove === seat);
    side.classList.toggle("over", penalty > 0);
    write(find(".time", HTMLElement, side), shown(seat));
    write(find(".under", HTMLElement, side), penalty ? `Overtime: ${penalty} points off` : hint);
  }
  button("stop").disabled = clock.toMove === null;
  write(button("stop"), isRunning || clock.toMove === null ? "Stop both clocks" : "Resume");
}

/** @type {(place: HTMLElement, text: string) => unknown} */
const write = (place, text) => place.textContent === text || fill(place, text);

/** Goes full screen and keeps the screen on, where the browser allows it. */
function holdScreen() {
  if (matchMedia("(pointer: coarse)").matches && !document.fullscreenElement)
    document.documentElement.requestFullscreen?.().catch(() => {});
  awake ??= navigator.wakeLock?.request("screen").then(
    (lock) => lock.addEventListener("release", () => (awake = undefined)),
    () => void (awake = undefined),
  );
}

/** @param {number} seat */
function press(seat) {
  clock.press(seat);
  navigator.vibrate?.(15);
  draw();
}

/** @param {string} typed */
function timeOf(typed) {
  const [, minus, minutes, seconds = 0] =
    /^([-−]?)(\d{1,3})(?:[:.]([0-5]\d))?$/.exec(typed.trim()) ?? [];
  if (!minutes) throw new ApiError(`“${typed}” is not a time. Write it as 12:30`, 422);
  return (minus ? -1000 : 1000) * (60 * Number(minutes) + Number(seconds));
}

function askTimes() {
  const names = innerWidth > innerHeight ? ["Left", "Right"] : ["Far", "Near"];
  const boxes = SEATS.map((n) => textField(`time${n}`, `${names[n]} player’s time`, shown(n)));
  formDialog("Set the times", [fields(boxes)], "Set", (values) => {
    clock.set(SEATS.map((seat) => timeOf(values[`time${seat}`])));
    draw();
  });
}

for (const seat of SEATS) {
  // A sliding or resting finger fires no click event, while the keyboard fires only clicks.
  byId(`side-${seat}`).addEventListener("pointerdown", () => press(seat));
  byId(`side-${seat}`).addEventListener("click", ({ detail }) => detail || press(seat));
  byId(`side-${seat}`).addEventListener("pointerup", holdScreen);
}
byId("stop").addEventListener("click", () => {
  if (clock.since === null) clock.resume();
  else clock.stop();
  draw();
});
byId("set").addEventListener("click", () => {
  /** @param {() => void} close */
  function content(close) {
    const setEach = () => (close(), clock.stop(), askTimes());
    return [
      numberField("minutes", "Minutes each", clock.minutes, { min: 1, max: 180, required: true }),
      h("div", {}, actionButton("Set each time instead", setEach, "little")),
    ];
  }
  formDialog("New game", content, "Reset the clock", ({ minutes }) => {
    clock.newGame(Number(minutes));
    draw();
  });
});
addEventListener("keydown", (event) => {
  if (event.key !== " " || event.repeat || document.querySelector("dialog, .between :focus"))
    return;
  event.preventDefault();
  press(clock.toMove ?? 1);
});
addEventListener("storage", () => (clock = new Clock()));
document.addEventListener("visibilitychange", () => document.hidden || (draw(), holdScreen()));
setInterval(draw, 100);
draw();

navigator.serviceWorker
  ?.register("/clubs/clock-worker.js", { scope: "/clubs/clock" })
  .catch(() => {});
