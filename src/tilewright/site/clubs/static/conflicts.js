/** Asks what to do when two people enter the same game. */

import { ApiError } from "/static/core/api.js";
import { openDialog, confirmDialog } from "/static/core/dialogs.js";
import { h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { gameKey } from "./club.js";

/** @typedef {{ names: string[], scores: number[] | null, bingos?: string[] }} GameLike */

/** @param {GameLike} game */
const describe = ({ names, scores, bingos }) =>
  names
    .map((name, n) => `${name} ${scores?.[n] ?? ""}${bingos?.[n] ? ` (${bingos[n]})` : ""}`)
    .join(", ");

/**
 * Changes a game. If someone else changed it first, asks whose version to keep.
 * Returns whether this change was made.
 * @param {import("./night.js").Night} night
 * @param {Api["ClubResultView"]} game The game as this user last saw it.
 * @param {Omit<Api["ClubResultUpdate"], "version">} change
 * @returns {Promise<boolean>}
 */
export async function changeOrKeep(night, game, change) {
  try {
    await night.changeGame(game, change);
    return true;
  } catch (error) {
    const isClash = error instanceof ApiError && error.status === 409;
    const now = night.view.games.find(({ id }) => id === game.id);
    if (!isClash || !now || now.version === game.version) throw error;
    if (now.deleted && change.deleted) return false;
    if (!(await askToReplace(now, change.card))) return false;
    return changeOrKeep(night, now, now.deleted ? { ...change, deleted: false } : change);
  }
}

/**
 * @param {Api["ClubResultView"]} now
 * @param {GameLike | null} [card] What this user typed, or nothing if they are deleting it.
 */
async function askToReplace(now, card) {
  const answer = await openDialog("Someone else got there first", (close) => {
    const keep = now.deleted ? "Leave it deleted" : "Keep theirs";
    const buttons = [
      actionButton(keep, () => close(""), "", { autofocus: true }),
      actionButton(card ? "Replace with mine" : "Delete it", () => close("yes"), "primary"),
    ];
    return [
      h("p", {}, now.deleted ? "They deleted: " : "They entered: ", h("b", {}, describe(now))),
      card && h("p", {}, "You typed: ", h("b", {}, describe(card))),
      h("div", { class: "buttons" }, buttons),
    ];
  });
  return answer === "yes";
}

/**
 * Asks before adding a result that the night has already, which its players may have sent.
 * @param {Api["ClubResultView"][]} games The night's games.
 * @param {Api["ClubResultCreate"][]} cards
 */
export async function confirmDuplicates(games, cards) {
  const entered = new Set(games.filter((x) => x.scores && !x.deleted).map(gameKey));
  const twice = cards.filter((card) => entered.has(gameKey(card))).map(describe);
  const text = `This night already has ${twice.join("; ")}. Saving adds it a second time.`;
  return !twice.length || confirmDialog("Entered already", text, "Add it again");
}
