/** Finding a player from what is typed. */

import { matchPeople } from "/static/core/name-matching.js";

/**
 * @param {Api["EventPlayerView"][]} players
 * @param {string} typed A number; or a name, whole words of it, or their starts.
 */
export function matching(players, typed) {
  if (/^#?\d+$/.test(typed.trim()))
    return players.filter(({ number }) => number === Number(typed.replace("#", "")));
  return matchPeople(players, typed);
}
