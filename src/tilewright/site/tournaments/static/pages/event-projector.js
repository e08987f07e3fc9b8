/** The projector page, which cycles through the pairings, standings or scoreboard in large type. */

import { api, sleep, withQuery } from "/static/core/api.js";
import { byId, fill, fillIfChanged, find, h } from "/static/core/dom.js";
import { toOptions } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { loadTables } from "/static/hall/projector-tables.js";
import { ClockDisplay } from "/static/hall/round-clock.js";
import { loadScoreboard } from "/static/hall/scoreboard.js";
import { coalesce } from "../controls.js";
import { eventId, eventPath, followEvent } from "../event-page.js";

const SECONDS_PER_SCREEN = 12;
const REST_MS_PER_PLAYER = 3; // between two loads, so that screens do not slow score entry
const [page, screen, pause] = [byId("page"), byId("screen"), byId("pause")];
const [choice, divisions] = ["#show", "#division"].map((id) => find(id, HTMLSelectElement));
const clock = new ClockDisplay(byId("clock"));

// The choices are in the URL, so that a reload or a bookmark keeps them.
const query = new URLSearchParams(location.search);
choice.value = query.get("show") ?? "";
choice.selectedIndex = Math.max(choice.selectedIndex, 0);
let division = Number(query.get("division"));

/** @type {import("/static/hall/projector-tables.js").Layout | null} */
let layout = null;
let [current, shown, latest, timer] = [0, -1, 0, 0];

const load = coalesce(async () => {
  const view = choice.value;
  drawHeading(await api.get("/events/{event}/hall", { event: eventId }));
  if (view === "clock") layout = () => [{ title: "", draw: drawNoClock }];
  else if (view === "scoreboard") layout = await loadScoreboard(division);
  else layout = await loadTables(view.split(" "), division);
  page.dataset.view = view;
  draw();
});

const catchUp = coalesce(async () => {
  const wanted = latest;
  if (wanted === shown) return;
  if (await reportErrors(load)) shown = wanted;
  await sleep(REST_MS_PER_PLAYER * Number(page.dataset.players));
});

/** @param {Api["HallView"]} hall */
function drawHeading(hall) {
  fill(byId("name"), hall.name);
  const logo = { class: "logo", src: `${eventPath}/${hall.logo}`, alt: "" };
  fillIfChanged(byId("logo"), hall.logo, () => hall.logo && h("img", logo));
  const options = hall.divisions.map(({ id, name }) => [`${id}`, `Division ${name}`]);
  fillIfChanged(divisions, options, () => toOptions([["0", "All divisions"], ...options]));
  divisions.hidden = options.length < 2;
  if (!hall.divisions.some(({ id }) => id === division)) division = 0;
  divisions.value = `${division}`;
}

/** Fills the screen under the large clock. It shows only while the clock is hidden. */
const drawNoClock = () => fill(screen, h("p", {}, "The director has not set the round clock."));

function draw() {
  if (!layout) return;
  const slides = layout(screen);
  if (!slides.length) return (fill(byId("title"), "Nothing to show yet"), fill(screen));
  current = (current + slides.length) % slides.length;
  fill(byId("title"), slides[current].title);
  slides[current].draw();
}

/**
 * Moves to another screen, which then has its full time.
 * @param {number} step
 */
function turn(step) {
  current += step;
  draw();
  clearInterval(timer);
  timer = setInterval(() => pause.ariaPressed === "true" || turn(1), 1000 * SECONDS_PER_SCREEN);
}

async function changeView() {
  division = Number(divisions.value);
  const chosen = { show: choice.selectedIndex ? choice.value : null, division: division || null };
  history.replaceState(null, "", withQuery(location.pathname, chosen));
  current = 0;
  if (await reportErrors(load)) turn(0);
  else shown = -1;
}

/** Asks the device not to turn its screen off. The request lapses when the page is hidden. */
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

pause.addEventListener("click", () => (pause.ariaPressed = `${pause.ariaPressed !== "true"}`));
addEventListener("keydown", ({ key, target }) => {
  if (target instanceof HTMLSelectElement) return;
  if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
});
new ResizeObserver(() => requestAnimationFrame(draw)).observe(screen);
for (const list of [choice, divisions]) list.addEventListener("change", changeView);
byId("full").hidden = !("requestFullscreen" in document.documentElement);
byId("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen?.()
    : document.documentElement.requestFullscreen?.(),
);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
turn(0);
followEvent((counts) => {
  latest = counts.version + counts.attachments;
  catchUp();
  clock.follow(counts);
});
