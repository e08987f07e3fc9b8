/** Duplicate's lobby: the daily contest, new games, open rooms and the viewer's own games. */

import { standingsTable } from "../standings.js";
import { api, guestApi, sleep } from "/static/core/api.js";
import { byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { form, onClick, formValues } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { formatClock, pluralize, formatDate } from "/static/core/format.js";

const chosenDay = find("#day", HTMLInputElement);
const PHASES = { waiting: "not begun", open: "", shown: "", over: "finished" };

for (const kind of /** @type {const} */ (["alone", "room"])) {
  onClick(kind, () => start(kind), find("#new .problem", HTMLElement));
}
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
  fillIfChanged(byId("leaders"), daily, () =>
    daily.finished
      ? [
          standingsTable(daily.standings),
          h("p", { class: "muted small" }, `${pluralize(daily.finished, "player")} finished.`),
        ]
      : h("p", { class: "empty" }, "Nobody has finished this day’s game."),
  );
  fillIfChanged(byId("rooms"), rooms, () =>
    rooms.length ? sessionList(rooms) : h("p", { class: "empty" }, "No room is open."),
  );
  byId("yours-card").hidden = !yours.length;
  fillIfChanged(byId("yours"), yours, () => sessionList(yours));
}

/** @param {Api["DuplicateSessionSummary"][]} sessions */
function sessionList(sessions) {
  const items = sessions.map(({ id, kind, host, day, phase, round, seconds, total }) => {
    const title = {
      alone: "Alone",
      room: `${host}’s room`,
      daily: `The contest of ${formatDate(day ?? "")}`,
    };
    const about = [
      PHASES[phase] || `round ${round}`,
      `${formatClock(1000 * seconds)} a round`,
      total && pluralize(total, "point"),
    ];
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("a", { class: "title", href: `/duplicate/${id}` }, title[kind]),
        h("p", { class: "muted small" }, about.filter(Boolean).join(" · ")),
      ),
    );
  });
  return h("ul", { class: "list" }, items);
}
