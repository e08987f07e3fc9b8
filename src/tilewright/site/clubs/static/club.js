/** What a club's pages share: the club's id, its roster, and the checks on a typed result. */

import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { matchPeople } from "/static/core/name-matching.js";
import { today } from "/static/core/format.js";

/** @type {Record<"minLikely" | "maxLikely" | "minScore" | "maxScore" | "maxRating", number>} */
export const LIMITS = JSON.parse(byId("page").dataset.limits ?? "{}");
export const club = byId("page").dataset.club ?? "";
export const clubPath = `/clubs/${club}`;

const POLL_INTERVAL_MS = 8000;

/** @param {() => unknown} refresh Called every few seconds, and when the page comes into view. */
export function pollWhileVisible(refresh) {
  const ifSeen = () => document.hidden || refresh();
  setInterval(ifSeen, POLL_INTERVAL_MS);
  document.addEventListener("visibilitychange", ifSeen);
}

/** Returns the date of tonight's club night, which lasts until 4 am. */
export const tonight = () => today(-4);

/** @param {(string | number)[]} parts Sentences to join. Any that is empty or 0 is left out. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** The attributes of a box in which bingos are typed. */
export const BINGO_BOX = {
  maxlength: 600,
  spellcheck: "false",
  autocapitalize: "characters",
  autocorrect: "off",
};

/** The club's members as last loaded, with ways to find one by a typed name. */
export class Roster {
  /** @type {Api["ClubRosterView"]} */
  view = { members: [], alike: [], organisers: [] };

  async refresh() {
    this.view = await api.get("/clubs/{club}/members", { club });
    const names = this.people.map(({ name }) => name);
    fillIfChanged(byId("names"), names, () => names.map((value) => h("option", { value })));
  }

  get people() {
    return this.view.members.filter((member) => member.same_as === null);
  }

  /**
   * Finds the person who has, or once had, this name.
   * @param {string} typed
   */
  findExact(typed) {
    const { members } = this.view;
    let found =
      members.find(({ name }) => nameKey(name) === nameKey(typed)) ??
      members.find(({ former_names }) => former_names.some((x) => nameKey(x) === nameKey(typed)));
    while (found?.same_as) {
      const into = found.same_as;
      found = members.find(({ id }) => id === into);
    }
    return found;
  }

  /**
   * Completes the start of a name, if only one member fits it.
   * @param {string} typed
   */
  complete(typed) {
    const fitting = /\p{L}/u.test(typed) ? matchPeople(this.people, typed) : [];
    return (this.findExact(typed) ?? (fitting.length === 1 ? fitting[0] : null))?.name ?? typed;
  }

  /**
   * Asks the server which member each name matches. A new name gives null.
   * @param {string[]} names
   */
  async matches(names) {
    return names.length ? api.post("/clubs/{club}/member-matches", { club }, { names }) : [];
  }

  /**
   * Asks the user to confirm any new names and unlikely scores. Returns whether to save.
   * @param {Api["ClubResultCreate"][]} cards
   */
  async confirmUnusual(cards) {
    const typed = new Set(cards.flatMap(({ names }) => names).filter((x) => !this.findExact(x)));
    const found = await this.matches([...typed]);
    const strangers = [...typed].filter((_, n) => !found[n]);
    const odd = cards.filter(({ scores }) =>
      scores.some((score) => score < LIMITS.minLikely || score > LIMITS.maxLikely),
    );
    const doubts = sentences(
      strangers.length && `New to the club: ${strangers.join(", ")}.`,
      odd.length && `An unlikely score: ${odd.map((x) => x.scores.join(" to ")).join(", ")}.`,
    );
    return !doubts || confirmDialog("Is this right?", doubts, "Yes, save");
  }
}

/** @param {string} name */
export const nameKey = (name) => name.normalize("NFC").trim().replaceAll(/\s+/g, " ").toLowerCase();

/**
 * Returns a key that is the same for a game whichever of its players is written first.
 * @param {{ names: string[], scores: (string | number)[] | null }} game
 */
export const gameKey = ({ names, scores }) =>
  JSON.stringify(names.map((name, n) => `${nameKey(name)} ${Number(scores?.[n])}`).sort());

/**
 * @param {string} typed
 * @param {string} name The player, for the error message.
 */
export function parseScore(typed, name) {
  if (!/^\s*[-−]?\d{1,4}\s*$/.test(typed))
    throw new ApiError(typed.trim() ? `“${typed}” is not a score` : `${name} has no score`, 422);
  const score = Number(typed.replace("−", "-"));
  if (score < LIMITS.minScore || score > LIMITS.maxScore)
    throw new ApiError(`${score} cannot be a score`, 422);
  return score;
}
