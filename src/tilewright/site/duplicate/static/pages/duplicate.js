/** Duplicate's lobby: the daily contest, new games, open rooms and the viewer's own games. */

import { standingsTable } from "../standings.js";
import { api, guestApi, sleep } from "/static/core/api.js";
import {
  byId,
  emptyNote,
  fill,
  fillIfChanged,
  find,
  h,
  itemList,
  smallPrint,
} from "/static/core/dom.js";
import { form, onClick, formValues } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { formatClock, pluralize, formatDate } from "/static/core/format.js";
import { titleWithFacts } from "/static/play/game-list.js";

const chosenDay = find("#day", HTMLInputElement);
const PHASES = { waiting: "not begun", open: "", shown: "", over: "finished" };

onClick("alone", () => start("alone"), find("#new .problem", HTMLElement));
onClick("room", () => start("room"), find("#new .problem", HTMLElement));
if (document.getElementById("daily")) onClick("daily", () => start("daily"));
chosenDay.addEventListener("change", () => reportErrors(refresh, byId("leaders")));
reportErrors(refresh, byId("leaders")).then(async () => {
  for (;;) await sleep(5000).then(() => (document.hidden ? undefined : refresh().catch(() => {})));
});

/** @param {Api["DuplicateSession"]["kind"]} kind */
async function start(kind) {
  const { seconds, word_list, board } = formValues(form("new"));
  const layout = board ? { [board === "super" ? "board" : "design"]: board } : {};
  const body = { kind, seconds: +seconds, word_list, ...layout };
  location.assign(`/duplicate/${(await guestApi.post("/duplicate", {}, body)).id}`);
}

async function refresh() {
  const { rooms, yours, daily } = await api.get("/duplicate", { day: chosenDay.value || null });
  if (!chosenDay.max) {
    chosenDay.max = chosenDay.value = daily.day;
    const done = daily.standings.some(({ you }) => you);
    const button = document.getElementById("daily");
    if (button && daily.yours) fill(button, done ? "See your game" : "Go on with today’s game");
  }
  fillIfChanged(byId("leaders"), daily, () => leaderboard(daily));
  const noRooms = emptyNote("No room is open.");
  fillIfChanged(byId("rooms"), rooms, () => itemList(rooms.map(sessionItem), noRooms));
  byId("yours-card").hidden = !yours.length;
  fillIfChanged(byId("yours"), yours, () => itemList(yours.map(sessionItem)));
}

/** @param {Api["DailyLeaderboard"]} daily */
function leaderboard({ finished, standings }) {
  if (!finished) return emptyNote("Nobody has finished this day’s game.");
  return [standingsTable(standings), smallPrint(`${pluralize(finished, "player")} finished.`)];
}

/** @param {Api["DuplicateSessionSummary"]} session */
function sessionItem({ id, kind, host, day, phase, round, seconds, total }) {
  const daily = `The contest of ${formatDate(day ?? "")}`;
  const title = { alone: "Alone", room: `${host}’s room`, daily }[kind];
  const pace = `${formatClock(1000 * seconds)} a round`;
  const facts = [PHASES[phase] || `round ${round}`, pace, total && pluralize(total, "point")];
  return h("li", {}, titleWithFacts(title, `/duplicate/${id}`, facts));
}
