/** The answers to a question, and the account of a whole quiz. */

import { h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { figures } from "/static/core/tables.js";
import { pluralize, percent, formatDueIn } from "/static/core/format.js";
import { startQuiz } from "./quiz-dialogs.js";
import { renderLesson } from "./quiz-session.js";

const MOST_IN_A_TABLE = 60;

/**
 * @param {Api["QuizQuestion"]} question
 * @param {string} list
 * @returns {import("/static/core/dom.js").Child[]}
 */
export function renderAnswers({ kind, text, answers, wrong, verdict, phrase, lesson }, list) {
  const isRuling = kind === "valid-or-phony";
  const isMissed = (/** @type {Api["QuizAnswer"]} */ one) => !one.found && !!verdict && !isRuling;
  const rows = answers.flatMap((one) =>
    one.words.map((entry) => rowOf(entry, isMissed(one), list, kind === "stems" && one.text)),
  );
  const isPhony = isRuling && answers[0]?.text === "phony";
  const inTable = rows.length && rows.length <= MOST_IN_A_TABLE;
  /** @param {Api["QuizAnswer"]} one */
  const named = ({ text, words }) =>
    kind === "stems" ? `${text}: ${words.map(({ word }) => word).join(" ")}` : text;
  const defined = answers.some((one) => one.words.some((entry) => entry.definition));
  const hooked = answers.some((one) => one.words.some((x) => x.front_hooks || x.back_hooks));
  return [
    isRuling &&
      answers.length > 0 &&
      h(
        "p",
        { class: "said" },
        h("b", { translate: "no" }, text),
        isPhony ? ` is a phony.${rows.length ? " These are words:" : ""}` : " is valid.",
      ),
    phrase && h("p", { class: "said lead", translate: "no" }, phrase),
    inTable
      ? h(
          "table",
          { class: `found ${defined ? "defined" : ""}`, "aria-label": "Answers" },
          hooked && headings(),
          h("tbody", {}, rows),
        )
      : !isRuling &&
        answers.length > 0 &&
        chips(
          answers.map((one) => [
            named(one),
            isMissed(one) ? "bad" : "",
            kind !== "stems" && isMissed(one) && pageOf(one.text, list),
          ]),
        ),
    !!inTable && !!verdict && notesOn(hooked, defined),
    wrong.length > 0 &&
      h(
        "p",
        { class: "muted small said" },
        "Wrong guesses: ",
        h("span", { translate: "no" }, wrong.join(", ")),
      ),
    renderLesson(lesson),
  ];
}

function headings() {
  return h(
    "thead",
    {},
    h(
      "tr",
      {},
      h("th", { scope: "col", class: "number" }, "Front hooks"),
      h("th", { scope: "col" }, "Word"),
      h("th", { scope: "col" }, "Back hooks"),
      h("td", {}),
    ),
  );
}

/**
 * @param {boolean} hooked
 * @param {boolean} defined
 */
function notesOn(hooked, defined) {
  const how = h("a", { href: "/reference/word-lists#definitions" }, "How to add definitions");
  return (
    (hooked || !defined) &&
    h(
      "p",
      { class: "muted small said" },
      hooked && "A hook is a letter that makes another word when it is added at that end. ",
      !defined && how,
    )
  );
}

/** @param {Api["QuizView"]} view */
export function renderQuizEnd({
  id,
  score,
  asked,
  total,
  missed_words,
  wrong_guesses,
  next_due,
  can_retry,
  cards_due,
  puzzles_due,
  on_board,
  word_list,
}) {
  const found = score.answers_found;
  /** @type {(title: string, words: string[], linked: boolean) => HTMLElement | false} */
  const listed = (title, words, linked) =>
    words.length > 0 &&
    h(
      "div",
      { class: "stack tight" },
      h("h3", {}, title),
      chips(words.map((word) => [word, "", linked && pageOf(word, word_list)])),
    );
  const waiting = puzzles_due
    ? pluralize(puzzles_due, "puzzle")
    : cards_due && pluralize(cards_due, "card");
  const goOn = () => startQuiz(puzzles_due ? { kind: "puzzles" } : {});
  /** @type {[string, string][]} */
  const shares = [
    ["Recall", percent(found / (found + score.answers_missed || 1))],
    ["Precision", percent(found / (found + score.wrong_guesses || 1))],
  ];
  const offers = !total && !!waiting;
  return [
    h(
      "h2",
      { class: "headline" },
      total ? "That is the end" : waiting ? `${waiting} to go` : "Nothing more is due",
    ),
    offers && h("p", {}, actionButton(`Go on to ${waiting}`, goOn, "primary")),
    !total &&
      !waiting &&
      next_due &&
      h("p", { class: "muted" }, `The next card is due ${formatDueIn(next_due)}.`),
    asked > 0 &&
      figures([
        ["Right", `${score.right + score.shaky} of ${asked}`],
        ["Wrong guesses", score.wrong_guesses],
        ...(on_board ? [] : shares),
      ]),
    asked > 0 &&
      !on_board &&
      h(
        "p",
        { class: "muted small" },
        "Recall is the share of answers that you found, and precision the share of your guesses that were right.",
      ),
    listed("Missed", missed_words, !on_board),
    listed("Wrong guesses", wrong_guesses, false),
    h(
      "p",
      { class: "row" },
      h("a", { class: `button ${offers ? "" : "primary"}`, href: "/study" }, "Back to study"),
      !offers && !!waiting && actionButton(`Go on to ${waiting}`, goOn),
      can_retry && actionButton("Ask what I missed again", () => startQuiz({ missed_in: id })),
    ),
  ];
}

/**
 * @param {string} text A word, a phony with its *, or a stem with + and its letters.
 * @param {string} list
 */
function pageOf(text, list) {
  const [word] = text.split(/[*+]/);
  const kind = text.includes("+") ? "stems" : "word";
  return `/words/${kind}/${encodeURIComponent(word)}?word_list=${encodeURIComponent(list)}`;
}

/** @param {[string, string, string | false][]} items Each a text, its tone and its link. */
function chips(items) {
  return h(
    "ul",
    { class: "chips", translate: "no" },
    items.map(([text, tone, href]) =>
      h("li", { class: tone }, href ? h("a", { href }, text) : text),
    ),
  );
}

/**
 * @param {Api["WordEntry"]} entry
 * @param {boolean} missed
 * @param {string} list
 * @param {string | false} letter That a stem takes to make it.
 */
function rowOf(entry, missed, list, letter) {
  const href = pageOf(entry.word, list);
  const drops = [entry.drops_front && "drops-front", entry.drops_back && "drops-back"];
  return h(
    "tr",
    { class: missed && "unfound" },
    h("td", { class: "number hooks", translate: "no" }, entry.front_hooks_lower),
    h(
      "th",
      { scope: "row", class: drops.filter(Boolean).join(" "), translate: "no" },
      h("a", { href }, entry.word + entry.mark),
    ),
    h("td", { class: "hooks", translate: "no" }, entry.back_hooks_lower),
    h(
      "td",
      { class: `number small ${missed ? "bad" : "muted"}` },
      letter && `+${letter} `,
      missed && "missed",
    ),
    entry.definition && h("td", { class: "definition" }, entry.definition),
  );
}
