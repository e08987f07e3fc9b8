import { h } from "/static/core/dom.js";
import { table } from "/static/core/tables.js";
import { signed } from "/static/core/format.js";

/**
 * @param {Api["Standing"][]} standings
 * @param {(one: Api["Standing"]) => import("/static/core/dom.js").Child} [under] Each name.
 */
export function standingsTable(standings, under) {
  return table(
    "Standings",
    ["Player", "Total", "Behind", "%"],
    standings.map((one) => [
      [h(one.you ? "mark" : "span", {}, `${one.rank}. ${one.name}`), under?.(one)],
      one.total,
      one.behind ? signed(-one.behind) : one.total ? "top" : "",
      one.total + one.behind ? (100 * one.share).toFixed(1) : "",
    ]),
  );
}
