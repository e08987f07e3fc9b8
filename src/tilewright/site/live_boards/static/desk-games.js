/** The games of an event's live boards, as its desk needs them: to link to, and for their results. */

import { api } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";

/** @import { Desk } from "/static/tournaments/desk.js" */

/** @type {{ attachments: number, version: number, games: Api["LiveGameSummary"][] }} */
let known = { attachments: 0, version: 0, games: [] };

/**
 * Returns the games that have been entered. An event that has none makes no request for each score.
 * @param {Desk} desk
 */
export async function liveGames({ view: { id, attachments, version, archived } }) {
  const isCurrent =
    attachments === known.attachments && (version === known.version || !attachments);
  if (!isCurrent && !archived)
    known = { attachments, version, games: (await api.get("/live/{event}", { event: id })).games };
  return known.games;
}

/**
 * Offers a finished game's result, until the desk has one. Says so if the two differ.
 * @param {Desk} desk
 * @param {Api["LiveGameSummary"]} game
 */
export function resultOffer(desk, { round, players, result, entered }) {
  if (!result || result.join() === entered.join()) return null;
  const scores = result.join("–");
  if (entered.length) return h("small", { class: "bad" }, `The live board has ${scores}`);
  const [[player, opponent], [score, against]] = [players, result];
  const confirm = () => desk.run({ action: "score", round, player, opponent, score, against });
  const button = actionButton(`Confirm ${scores}`, confirm, "little primary");
  return h("div", {}, button, h("small", {}, " from the live board"));
}
