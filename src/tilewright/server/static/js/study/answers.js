/** The answers to a question, and the account of a whole quiz. */

import { h } from "../lib/dom.js";
import { action } from "../lib/fields.js";
import { figures } from "../lib/tables.js";
import { percent, waitUntil } from "../lib/words.js";
import { startQuiz } from "./set-up.js";
import { lessonOf } from "./sitting.js";

const MOST_IN_A_TABLE = 60;

/**
 * @param {Api["Question"]} question
 * @param {string} list
 * @returns {import("../lib/dom.js").Child[]}
 */
export function answersOf({ kind, text, answers, wrong, verdict, phrase, lesson }, list) {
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
          h("tbody", {}, rows),
        )
      : !isRuling &&
        answers.length > 0 &&
        chips(answers.map((one) => [named(one), isMissed(one) ? "bad" : ""])),
    wrong.length > 0 &&
      h(
        "p",
        { class: "muted small said" },
        "Wrong guesses: ",
        h("span", { translate: "no" }, wrong.join(", ")),
      ),
    lessonOf(lesson),
  ];
}

/** @param {Api["QuizView"]} view */
export function endingOf({
  id,
  score,
  asked,
  total,
  missed_words,
  wrong_guesses,
  next_due,
  can_retry,
}) {
  const found = score.answers_found;
  /** @type {(title: string, words: string[]) => HTMLElement | false} */
  const listed = (title, words) =>
    words.length > 0 &&
    h("div", { class: "stack tight" }, h("h3", {}, title), chips(words.map((word) => [word, ""])));
  return [
    h("h2", { class: "headline" }, total ? "That is the end" : "Nothing more is due"),
    !total &&
      next_due &&
      h("p", { class: "muted" }, `The next card is due ${waitUntil(next_due)}.`),
    asked > 0 &&
      figures([
        ["Right", `${score.right + score.shaky} of ${asked}`],
        ["Wrong guesses", score.wrong_guesses],
        ["Recall", percent(found / (found + score.answers_missed || 1))],
        ["Precision", percent(found / (found + score.wrong_guesses || 1))],
      ]),
    asked > 0 &&
      h(
        "p",
        { class: "muted small" },
        "Recall is the share of answers that you found, and precision the share of your guesses that were right.",
      ),
    listed("Missed", missed_words),
    listed("Wrong guesses", wrong_guesses),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button primary", href: "/study" }, "Back to study"),
      can_retry && action("Ask what I missed again", () => startQuiz({ missed_in: id })),
    ),
  ];
}

/** @param {[string, string][]} items Each a text and its tone. */
function chips(items) {
  return h(
    "ul",
    { class: "chips", translate: "no" },
    items.map(([text, tone]) => h("li", { class: tone }, text)),
  );
}

/**
 * @param {Api["WordEntry"]} entry
 * @param {boolean} missed
 * @param {string} list
 * @param {string | false} letter That a stem takes to make it.
 */
function rowOf(entry, missed, list, letter) {
  const href = `/words/word/${encodeURIComponent(entry.word)}?word_list=${encodeURIComponent(list)}`;
  const drops = [entry.drops_front && "drops-front", entry.drops_back && "drops-back"];
  return h(
    "tr",
    { class: missed && "unfound" },
    h("td", { class: "number hooks", translate: "no" }, entry.front_hooks.toLowerCase()),
    h(
      "th",
      { scope: "row", class: drops.filter(Boolean).join(" "), translate: "no" },
      h("a", { href }, entry.word + entry.mark),
    ),
    h("td", { class: "hooks", translate: "no" }, entry.back_hooks.toLowerCase()),
    h(
      "td",
      { class: `number small ${missed ? "bad" : "muted"}` },
      letter && `+${letter} `,
      missed && "missed",
    ),
    entry.definition && h("td", { class: "definition" }, entry.definition),
  );
}
