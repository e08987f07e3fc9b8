/** The table of standings, for a session and for the daily contest. */

import { h } from "/static/core/dom.js";
import { table } from "/static/core/tables.js";
import { signed } from "/static/core/format.js";

/**
 * @param {Api["DuplicateStanding"][]} standings
 * @param {(standing: Api["DuplicateStanding"]) => import("/static/core/dom.js").Child} [under] Gives what to show under a name.
 */
export function standingsTable(standings, under) {
  const rows = standings.map((standing) => {
    const { you, rank, name, total, behind, share } = standing;
    const player = h(you ? "mark" : "span", {}, `${rank}. ${name}`);
    const note = under && h("p", { class: "muted" }, under(standing));
    const gap = behind ? signed(-behind) : total ? "top" : "";
    return [[player, note], total, gap, total + behind ? (100 * share).toFixed(1) : ""];
  });
  return table("Standings", ["Player", "Total", "Behind", "%"], rows);
}
