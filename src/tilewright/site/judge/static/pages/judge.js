import { get, me, ApiError, send } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { onSubmit } from "/static/core/forms.js";
import { saveLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

onSubmit("open", async ({ again, ...asked }) => {
  if (again !== asked.password) throw new ApiError("the two passwords differ", 422);
  /** @type {Api["StationRead"]} */
  const station = await send("POST", "/judge/stations", asked);
  saveLocal("opened station", station.id);
  location.replace(`/judge/${station.id}`);
});

reportErrors(showLog, byId("log"));

async function showLog() {
  /** @type {Api["JudgeLog"]} */
  const { stations, challenges, total } = me.kind
    ? await get("/judge/log")
    : { stations: [], challenges: [], total: 0 };
  const when = (/** @type {string} */ moment) =>
    new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  /** @type {(title: HTMLElement, about: string, end: HTMLElement) => HTMLElement} */
  const item = (title, about, end) =>
    h("li", {}, h("div", { class: "grow" }, title, h("p", { class: "muted small" }, about)), end);
  const open = stations.map(({ id, name, word_list, locked, made }) =>
    item(
      h("a", { class: "title", href: `/judge/${id}` }, name),
      `Open since ${when(made)} · ${word_list}${locked ? " · Opening it locks this browser" : ""}`,
      actionButton("Close", () => send("DELETE", `/judge/stations/${id}`).then(showLog), "little", {
        "aria-label": `Close ${name}`,
      }),
    ),
  );
  const logged = challenges.map(({ words, acceptable, station, word_list, made }) =>
    item(
      h("span", { class: "title", translate: "no" }, words.join(" ")),
      `${when(made)} · ${station} · ${word_list}`,
      h(
        "span",
        { class: `badge ${acceptable ? "accent" : "lost"}` },
        acceptable ? "Acceptable" : "Not acceptable",
      ),
    ),
  );
  byId("download").hidden = !total;
  fill(
    byId("log"),
    h("ul", { class: "list" }, open, logged),
    h(
      "p",
      { class: "muted small" },
      total
        ? `${pluralize(total, "challenge")} in all.`
        : "Each challenge at your stations is logged here.",
    ),
  );
}
