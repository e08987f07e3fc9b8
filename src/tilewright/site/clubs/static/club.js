/** What a club's pages share: its address, its members, and reading a card. */

import { call, get, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { matchPeople } from "/static/core/name-matching.js";
import { today } from "/static/core/format.js";

/** @type {{ lowest: number, highest: number, least: number, most: number, rating: number }} */
export const LIKELY = JSON.parse(byId("page").dataset.likely ?? "{}");
export const clubPath = `/clubs/${byId("page").dataset.club}`;

const LOOK_EVERY = 8000;

/**
 * Every few seconds while the page can be seen, and on coming back to it.
 * @param {() => unknown} look
 */
export function keepLooking(look) {
  const ifSeen = () => document.hidden || look();
  setInterval(ifSeen, LOOK_EVERY);
  document.addEventListener("visibilitychange", ifSeen);
}

/** A night that runs past midnight is still the same night. */
export const tonight = () => today(-4);

export class Roster {
  /** @type {Api["ClubRosterView"]} */
  view = { members: [], alike: [], organisers: [] };

  async refresh() {
    this.view = await get(`${clubPath}/members`);
    const names = this.people.map(({ name }) => name);
    fillIfChanged(byId("names"), names, () => names.map((value) => h("option", { value })));
  }

  get people() {
    return this.view.members.filter((one) => one.same_as === null);
  }

  /** @param {string} typed Any name that the person has had, in any case and spacing. */
  exactly(typed) {
    const { members } = this.view;
    let found =
      members.find(({ name }) => plain(name) === plain(typed)) ??
      members.find(({ former_names }) => former_names.some((x) => plain(x) === plain(typed)));
    while (found?.same_as) {
      const into = found.same_as;
      found = members.find(({ id }) => id === into);
    }
    return found;
  }

  /** @param {string} typed It stays as it is unless just one member fits. */
  completed(typed) {
    const fitting = /\p{L}/u.test(typed) ? matchPeople(this.people, typed) : [];
    return (this.exactly(typed) ?? (fitting.length === 1 ? fitting[0] : null))?.name ?? typed;
  }

  /**
   * The member whom the server would take each name for, or null if it is new.
   * @param {string[]} names
   * @returns {Promise<(string | null)[]>}
   */
  async matches(names) {
    return names.length ? call("POST", `${clubPath}/member-matches`, { names }) : [];
  }

  /** @param {Api["ClubResultCreate"][]} cards */
  async areMeant(cards) {
    const typed = new Set(cards.flatMap(({ names }) => names).filter((x) => !this.exactly(x)));
    const found = await this.matches([...typed]);
    const strangers = new Set([...typed].filter((_, n) => !found[n]));
    const odd = cards.filter(({ scores }) =>
      scores.some((score) => score < LIKELY.lowest || score > LIKELY.highest),
    );
    const doubts = [
      strangers.size && `New to the club: ${[...strangers].join(", ")}.`,
      odd.length &&
        `An unlikely score: ${odd.map(({ scores }) => scores.join(" to ")).join(", ")}.`,
    ].filter(Boolean);
    return !doubts.length || confirmDialog("Is this right?", doubts.join(" "), "Yes, save");
  }
}

/** @param {string} name */
export const plain = (name) => name.normalize("NFC").trim().replaceAll(/\s+/g, " ").toLowerCase();

/**
 * @param {string} typed
 * @param {string} name
 */
export function scoreOf(typed, name) {
  if (!/^\s*[-−]?\d{1,4}\s*$/.test(typed))
    throw new ApiError(typed.trim() ? `“${typed}” is not a score` : `${name} has no score`, 422);
  const score = Number(typed.replace("−", "-"));
  if (score < LIKELY.least || score > LIKELY.most)
    throw new ApiError(`${score} cannot be a score`, 422);
  return score;
}
