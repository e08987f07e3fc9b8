/** Two people at one game: the second is told what the first did, and chooses. */

import { ApiError } from "/static/core/api.js";
import { openDialog, confirmDialog } from "/static/core/dialogs.js";
import { h } from "/static/core/dom.js";
import { plain } from "./club.js";

/** @typedef {{ names: string[], scores: number[] | null, bingos?: string[] }} Told */

/** @param {Told} game */
const told = ({ names, scores, bingos }) =>
  names
    .map((name, n) => `${name} ${scores?.[n] ?? ""}${bingos?.[n] ? ` (${bingos[n]})` : ""}`)
    .join(", ");

/**
 * Whether it was made, and not given up for what someone else did.
 * @param {import("./night.js").Night} night
 * @param {Api["ClubResultView"]} game As it was seen.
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
    if (!(await replaces(now, change.card))) return false;
    return changeOrKeep(night, now, now.deleted ? { ...change, deleted: false } : change);
  }
}

/**
 * @param {Api["ClubResultView"]} now
 * @param {Told | null} [card] Without one, it is to be deleted.
 */
async function replaces(now, card) {
  const said = await openDialog("Someone else got there first", (answer) => {
    /** @type {(label: string, value: string, more: object) => HTMLElement} */
    const choice = (label, value, more) =>
      h("button", { class: "button", onclick: () => answer(value), ...more }, label);
    return [
      h("p", {}, now.deleted ? "They deleted: " : "They entered: ", h("b", {}, told(now))),
      card && h("p", {}, "You typed: ", h("b", {}, told(card))),
      h(
        "div",
        { class: "buttons" },
        choice(now.deleted ? "Leave it deleted" : "Keep theirs", "", { autofocus: true }),
        choice(card ? "Replace with mine" : "Delete it", "yes", { class: "button primary" }),
      ),
    ];
  });
  return said === "yes";
}

/**
 * A card for two who are not paired is a new game, so one that they have sent would count twice.
 * @param {Api["ClubResultView"][]} games Those of its night.
 * @param {Api["ClubResultCreate"][]} cards
 */
export async function areNew(games, cards) {
  /** @param {Told} game */
  const key = ({ names, scores }) =>
    JSON.stringify(names.map((name, n) => `${plain(name)} ${scores?.[n]}`).sort());
  const entered = new Set(games.filter((x) => x.scores && !x.deleted).map(key));
  const twice = cards.filter((card) => entered.has(key(card))).map(told);
  const text = `This night already has ${twice.join("; ")}. Saving adds it a second time.`;
  return !twice.length || confirmDialog("Entered already", text, "Add it again");
}
