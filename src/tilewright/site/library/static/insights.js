/** What a player has lost over many reviewed games. */

import { h } from "/static/core/dom.js";
import { bar, figures, table } from "/static/core/tables.js";
import { capitalize, pluralize, percent } from "/static/core/format.js";
import { askForWordList } from "/static/analysis/word-list-question.js";

/** @param {Api["LossTotals"]} totals */
const lossPerTurn = ({ equity_loss: lost, turns }) => (turns ? lost / turns : 0);

/**
 * @param {Api["LibraryInsights"]} insights
 * @param {() => unknown} refresh Called once games have been given their word list.
 */
export function insightsView(insights, refresh) {
  const { outdated, conditional, without_word_list: unnamed, overall } = insights;
  const left = (/** @type {number} */ count, /** @type {string} */ why) =>
    count > 0 &&
    h("p", { class: "notice small" }, `Not counted: ${pluralize(count, "game")} ${why}.`);
  const question = `No word list is named in ${pluralize(unnamed.length, "game")}. Which was it?`;
  return [
    left(outdated, "being reviewed again, since the word list or the engine has changed"),
    left(conditional, "reviewed with a word list that may be the wrong one"),
    unnamed.length > 0 && askForWordList(question, unnamed, refresh),
    ...(overall.games ? totalsView(insights) : []),
  ];
}

/** @param {Api["LibraryInsights"]} insights */
function totalsView({ overall, events, phases, faults }) {
  /** @type {(name: string, groups: Api["LossGroup"][]) => HTMLElement} */
  const by = (name, groups) => {
    const most = Math.max(...groups.map(lossPerTurn), 1);
    return table(
      `By ${name}`,
      [capitalize(name), "Turns", "Points lost", "Win lost", "Mistakes", "Missed", "Phonies"],
      groups.map((group) => [
        capitalize(group.name) || "No event",
        group.turns,
        [lossPerTurn(group).toFixed(1), bar(lossPerTurn(group) / most)],
        percent(group.win_loss / (group.turns || 1), 1),
        group.errors,
        group.missed_bingos,
        group.phonies,
      ]),
    );
  };
  const rank = (/** @type {Api["GameWordMistake"]} */ { kind }) => Number(kind !== "missed-bingo");
  const items = faults
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ game, turn, text, event, round }) =>
      h(
        "li",
        {},
        h("a", { class: "grow", href: `/analysis/${game}?turn=${turn}` }, capitalize(text)),
        h(
          "span",
          { class: "muted small" },
          [event, round && `round ${round}`].filter(Boolean).join(", "),
        ),
      ),
    );
  return [
    figures([
      ["Games", overall.games],
      ["Points lost a game", overall.games ? Math.round(overall.equity_loss / overall.games) : "–"],
      ["Missed bingos", overall.missed_bingos],
      ["Phonies", overall.phonies],
    ]),
    by("event", events),
    by("phase", phases),
    items.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${pluralize(items.length, "turn")} with words to learn`),
        h("ul", { class: "list" }, items),
      ),
    h(
      "p",
      { class: "muted small" },
      "Points, which are of equity, and win chance are those lost in an average turn. Mistakes include blunders, and Missed are bingos. A turn that is not settled, or has a partial rack, is not added in.",
    ),
  ];
}
