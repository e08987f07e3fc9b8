import { standingsTable } from "../standings.js";
import { get, sleep, send, withQuery } from "/static/core/api.js";
import { byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { form, onClick, formValues } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { formatClock, pluralize, formatDate } from "/static/core/format.js";

const chosenDay = find("#day", HTMLInputElement);
const PHASES = { waiting: "not begun", open: "", shown: "", over: "finished" };

for (const kind of ["alone", "room"]) {
  onClick(kind, () => start(kind), find("#new .problem", HTMLElement));
}
if (document.getElementById("daily")) onClick("daily", () => start("daily"));
chosenDay.addEventListener("change", () => reportErrors(refresh, byId("leaders")));
reportErrors(refresh, byId("leaders")).then(async () => {
  for (;;) await sleep(5000).then(() => (document.hidden ? undefined : refresh().catch(() => {})));
});

/** @param {string} kind */
async function start(kind) {
  const { seconds, word_list, board } = formValues(form("new"));
  const on = board ? { [board === "super" ? "board" : "design"]: board } : {};
  const made = await send("POST", "/duplicate", { kind, seconds: +seconds, word_list, ...on });
  location.assign(`/duplicate/${made.id}`);
}

async function refresh() {
  /** @type {Api["HallView"]} */
  const { rooms, yours, daily } = await get(
    withQuery("/duplicate", { day: chosenDay.value || null }),
  );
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
    rooms.length ? list(rooms) : h("p", { class: "empty" }, "No room is open."),
  );
  byId("yours-card").hidden = !yours.length;
  fillIfChanged(byId("yours"), yours, () => list(yours));
}

/** @param {Api["SittingInList"][]} sittings */
function list(sittings) {
  const items = sittings.map((one) => {
    const title = {
      alone: "Alone",
      room: `${one.host}’s room`,
      daily: `The contest of ${formatDate(one.day ?? "")}`,
    };
    const about = [
      PHASES[one.phase] || `round ${one.round}`,
      `${formatClock(1000 * one.seconds)} a round`,
      one.total && pluralize(one.total, "point"),
    ];
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("a", { class: "title", href: `/duplicate/${one.id}` }, title[one.kind]),
        h("p", { class: "muted small" }, about.filter(Boolean).join(" · ")),
      ),
    );
  });
  return h("ul", { class: "list" }, items);
}
