/** The Judge page, which opens a station and shows the log of challenges. */

import { api, ApiError, guestApi, me } from "/static/core/api.js";
import { byId, fill, h, itemList, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { onSubmit } from "/static/core/forms.js";
import { saveLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

onSubmit("open", async ({ again, name, word_list, password }) => {
  if (again !== password) throw new ApiError("the two passwords differ", 422);
  const station = await guestApi.post("/judge/stations", {}, { name, word_list, password });
  saveLocal("opened station", station.id);
  location.replace(`/judge/${station.id}`);
});

reportErrors(showLog, byId("log"));

async function showLog() {
  const { stations, challenges, total } = me.kind
    ? await api.get("/judge/log")
    : { stations: [], challenges: [], total: 0 };
  const when = (/** @type {string} */ moment) =>
    new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  /** @type {(title: HTMLElement, about: string, end: HTMLElement) => HTMLElement} */
  const item = (title, about, end) =>
    h("li", {}, h("div", { class: "grow" }, title, smallPrint(about)), end);
  /** @param {string} station */
  const close = (station) => api.delete("/judge/stations/{station}", { station }).then(showLog);
  const open = stations.map(({ id, name, word_list, locked, made }) =>
    item(
      h("a", { class: "title", href: `/judge/${id}` }, name),
      `Open since ${when(made)} · ${word_list}${locked ? " · Opening it locks this browser" : ""}`,
      actionButton("Close", () => close(id), "little", { "aria-label": `Close ${name}` }),
    ),
  );
  const logged = challenges.map(({ words, acceptable, station, word_list, made }) =>
    item(
      h("span", { class: "title", translate: "no" }, words.join(" ")),
      `${when(made)} · ${station} · ${word_list}`,
      acceptable
        ? h("span", { class: "badge accent" }, "Acceptable")
        : h("span", { class: "badge lost" }, "Not acceptable"),
    ),
  );
  byId("download").hidden = !total;
  const count = `${pluralize(total, "challenge")} in all.`;
  const note = total ? count : "Each challenge at your stations is logged here.";
  fill(byId("log"), itemList([...open, ...logged]), smallPrint(note));
}
