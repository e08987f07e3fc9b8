import { h } from "/static/core/dom.js";
import { table } from "/static/core/tables.js";
import { signed } from "/static/core/format.js";

/**
 * @param {Api["DuplicateStanding"][]} standings
 * @param {(standing: Api["DuplicateStanding"]) => import("/static/core/dom.js").Child} [under] Gives what to show under a name.
 */
export function standingsTable(standings, under) {
  return table(
    "Standings",
    ["Player", "Total", "Behind", "%"],
    standings.map((standing) => [
      [
        h(standing.you ? "mark" : "span", {}, `${standing.rank}. ${standing.name}`),
        under?.(standing),
      ],
      standing.total,
      standing.behind ? signed(-standing.behind) : standing.total ? "top" : "",
      standing.total + standing.behind ? (100 * standing.share).toFixed(1) : "",
    ]),
  );
}
