import { h } from "../lib/dom.js";
import { table } from "../lib/tables.js";
import { signed } from "../lib/format.js";

/**
 * @param {Api["Standing"][]} standings
 * @param {(one: Api["Standing"]) => import("../lib/dom.js").Child} [under] Each name.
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
