/** Shows the answers to a question, and the summary at the end of a quiz. */

import { h, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { figures } from "/static/core/tables.js";
import { pluralize, percent, formatDueIn } from "/static/core/format.js";
import { startQuiz } from "./quiz-dialogs.js";
import { renderLesson } from "./quiz-session.js";

const MAX_TABLE_ROWS = 60;

/**
 * Shows the answers found so far, or all of them once they are revealed.
 * @param {Api["QuizQuestion"]} question
 * @param {string} list The name of the word list, for links.
 * @returns {import("/static/core/dom.js").Child[]}
 */
export function renderAnswers({ kind, text, answers, wrong, verdict, phrase, lesson }, list) {
  const [isRuling, isStem] = [kind === "valid-or-phony", kind === "stems"];
  const isMissed = (/** @type {Api["QuizAnswer"]} */ x) => !x.found && !!verdict && !isRuling;
  const rows = answers.flatMap((answer) =>
    answer.words.map((entry) => wordRow(entry, isMissed(answer), list, isStem && answer.text)),
  );
  const entries = answers.flatMap(({ words }) => words);
  const defined = entries.some((entry) => entry.definition);
  const hooked = entries.some((entry) => entry.front_hooks || entry.back_hooks);
  const inTable = rows.length > 0 && rows.length <= MAX_TABLE_ROWS;
  const table = { class: `found ${defined ? "defined" : ""}`, "aria-label": "Answers" };
  /** @type {[string, string, string | false][]} */
  const items = answers.map((answer) => [
    isStem ? `${answer.text}: ${answer.words.map(({ word }) => word).join(" ")}` : answer.text,
    isMissed(answer) ? "bad" : "",
    !isStem && isMissed(answer) && wordUrl(answer.text, list),
  ]);
  const anagrams = rows.length ? " These are words:" : "";
  const ruling = answers[0]?.text === "phony" ? ` is a phony.${anagrams}` : " is valid.";
  const question = h("b", { translate: "no" }, text);
  const guesses = h("span", { translate: "no" }, wrong.join(", "));
  return [
    isRuling && answers.length > 0 && h("p", { class: "remark" }, question, ruling),
    phrase && h("p", { class: "remark lead", translate: "no" }, phrase),
    inTable && h("table", table, hooked && headings(), h("tbody", {}, rows)),
    !inTable && !isRuling && answers.length > 0 && chips(items),
    inTable && !!verdict && tableNotes(hooked, defined),
    wrong.length > 0 && h("p", { class: "muted small remark" }, "Wrong guesses: ", guesses),
    renderLesson(lesson),
  ];
}

function headings() {
  const front = h("th", { scope: "col", class: "number" }, "Front hooks");
  const others = ["Word", "Back hooks"].map((title) => h("th", { scope: "col" }, title));
  return h("thead", {}, h("tr", {}, front, others, h("td", {})));
}

/** @type {(hooked: boolean, defined: boolean) => HTMLElement | false} */
function tableNotes(hooked, defined) {
  const hook = "A hook is a letter that makes another word when it is added at that end. ";
  const how = h("a", { href: "/reference/word-lists#definitions" }, "How to add definitions");
  const notes = [hooked && hook, !defined && how].filter(Boolean);
  return notes.length > 0 && h("p", { class: "muted small remark" }, notes);
}

/**
 * Builds the page at the end of a quiz: its score, the mistakes, and what to do next.
 * @param {Api["QuizView"]} view
 */
export function renderQuizEnd(view) {
  const { score, asked, total, next_due, cards_due, puzzles_due, on_board, word_list } = view;
  const found = score.answers_found;
  /** @type {(title: string, words: string[], linked: boolean) => HTMLElement | false} */
  const listed = (title, words, linked) => {
    const list = chips(words.map((word) => [word, "", linked && wordUrl(word, word_list)]));
    return words.length > 0 && h("div", { class: "stack tight" }, h("h3", {}, title), list);
  };
  const waiting = puzzles_due
    ? pluralize(puzzles_due, "puzzle")
    : cards_due && pluralize(cards_due, "card");
  const goOn = () => startQuiz(puzzles_due ? { kind: "puzzles" } : {});
  /** @type {[string, string][]} */
  const shares = [
    ["Recall", percent(found / (found + score.answers_missed || 1))],
    ["Precision", percent(found / (found + score.wrong_guesses || 1))],
  ];
  const hasMore = !total && !!waiting;
  const headline = total ? "That is the end" : waiting ? `${waiting} to go` : "Nothing more is due";
  const nextDue = !total && !waiting && next_due;
  const retry = actionButton("Ask what I missed again", () => startQuiz({ missed_in: view.id }));
  const legend =
    "Recall is the share of answers that you found, and precision the share of your guesses that were right.";
  return [
    h("h2", { class: "headline" }, headline),
    hasMore && h("p", {}, actionButton(`Go on to ${waiting}`, goOn, "primary")),
    nextDue && h("p", { class: "muted" }, `The next card is due ${formatDueIn(nextDue)}.`),
    asked > 0 &&
      figures([
        ["Right", `${score.right + score.shaky} of ${asked}`],
        ["Wrong guesses", score.wrong_guesses],
        ...(on_board ? [] : shares),
      ]),
    asked > 0 && !on_board && smallPrint(legend),
    listed("Missed", view.missed_words, !on_board),
    listed("Wrong guesses", view.wrong_guesses, false),
    h(
      "p",
      { class: "row" },
      h("a", { class: `button ${hasMore ? "" : "primary"}`, href: "/study" }, "Back to study"),
      !hasMore && !!waiting && actionButton(`Go on to ${waiting}`, goOn),
      view.can_retry && retry,
    ),
  ];
}

/**
 * @param {string} text A word, a phony with its *, or a stem with + and its letters.
 * @param {string} list
 */
function wordUrl(text, list) {
  const [word] = text.split(/[*+]/);
  const kind = text.includes("+") ? "stems" : "word";
  return `/words/${kind}/${encodeURIComponent(word)}?word_list=${encodeURIComponent(list)}`;
}

/** @param {[string, string, string | false][]} items Each is a text, a CSS class and a link. */
function chips(items) {
  const list = h("ul", { class: "chips", translate: "no" });
  for (const [text, tone, href] of items)
    list.append(h("li", { class: tone }, href ? h("a", { href }, text) : text));
  return list;
}

/**
 * @param {Api["WordEntry"]} entry
 * @param {boolean} missed
 * @param {string} list
 * @param {string | false} letter The letter that is added to a stem to make the word.
 */
function wordRow(entry, missed, list, letter) {
  const link = h("a", { href: wordUrl(entry.word, list) }, entry.word + entry.mark);
  const notes = [letter && `+${letter} `, missed && "missed"];
  const drops = [entry.drops_front && "drops-front", entry.drops_back && "drops-back"];
  return h(
    "tr",
    { class: missed && "unfound" },
    h("td", { class: "number hooks", translate: "no" }, entry.front_hooks_lower),
    h("th", { scope: "row", class: drops.filter(Boolean).join(" "), translate: "no" }, link),
    h("td", { class: "hooks", translate: "no" }, entry.back_hooks_lower),
    h("td", { class: `number small ${missed ? "bad" : "muted"}` }, notes),
    entry.definition && h("td", { class: "definition" }, entry.definition),
  );
}
