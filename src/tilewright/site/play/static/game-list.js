/** Draws lists of games, for the home page, the library and players' profiles. */

import { badge, emptyNote, fill, h, smallPrint } from "/static/core/dom.js";
import { gcgLink } from "./gcg-links.js";
import { reportErrors } from "/static/core/notices.js";
import { formatDate, signed } from "/static/core/format.js";

const EARLY_ENDINGS = ["resigned", "out-of-time", "abandoned", "cancelled"];

/**
 * @param {Api["GameSummary"][]} games
 * @param {string} ifEmpty
 * @param {{ whose?: string, tools?: (game: Api["GameSummary"]) => import("/static/core/dom.js").Child[] }} [more]
 */
export function gameList(games, ifEmpty, { whose, tools } = {}) {
  const items = games.map((game) => {
    const side = game.players.find(({ name, you }) => (whose ? name === whose : you));
    const href = `/${game.live ? "games" : "analysis"}/${game.id}`;
    const names = game.players.map(({ name }) => name).join(" v ");
    const about = [
      game.players.map(({ score }) => score).join("–"),
      [game.event, game.round && `round ${game.round}`].filter(Boolean).join(", "),
      game.live ? "being played" : game.date && formatDate(game.date),
      game.word_list !== "open" && game.word_list,
      game.rated && "rated",
      game.how && EARLY_ENDINGS.includes(game.how) && game.how.replaceAll("-", " "),
      game.reviewed && "reviewed",
    ];
    return h(
      "li",
      {},
      titleWithFacts(names, href, about),
      side && resultBadge(side),
      tools?.(game),
    );
  });
  return items.length ? h("ul", { class: "list" }, items) : emptyNote(ifEmpty);
}

/** @type {(title: string, href: string, facts: unknown[]) => HTMLElement} */
export function titleWithFacts(title, href, facts) {
  const link = h("a", { class: "title", href }, title);
  return h("div", { class: "grow" }, link, smallPrint(facts.filter(Boolean).join(" · ")));
}

/** @param {Api["GameSummary"]} game */
export const downloadButton = (game) => !game.live && gcgLink(game.id, "button quiet little");

/**
 * Shows the first page of games, and another page each time that `more` is clicked.
 * @param {HTMLElement} place
 * @param {HTMLElement} more
 * @param {(offset: number) => Promise<Api["GamePage"]>} fetchPage
 * @param {(games: Api["GameSummary"][]) => HTMLElement} draw
 */
export async function showGamePages(place, more, fetchPage, draw) {
  /** @type {Api["GameSummary"][]} */
  const games = [];
  const next = async () => {
    const page = await fetchPage(games.length);
    if (more.onclick !== loadMore) return; // a newer search has replaced this one
    games.push(...page.games.filter((game) => !games.some((known) => known.id === game.id)));
    fill(place, draw(games));
    more.hidden = games.length >= page.total;
  };
  const loadMore = () => reportErrors(next, games.length ? null : place);
  more.onclick = loadMore;
  await loadMore();
}

/** @param {Api["SeatSummary"]} side */
function resultBadge({ result, rating_change: change }) {
  if (result === null) return null;
  const [look, word] = result === 1 ? ["accent", "Won"] : result ? ["", "Tied"] : ["lost", "Lost"];
  return badge(change === null ? word : `${word} ${signed(change)}`, look);
}
