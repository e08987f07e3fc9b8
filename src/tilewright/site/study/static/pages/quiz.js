/** The page of a word quiz: the question's tiles, the answer box and the keyboard shortcuts. */

import { isFreeKey } from "/static/core/board/keyboard.js";
import { shuffled } from "/static/core/board/tiles.js";
import { all, byId, fill, find, h } from "/static/core/dom.js";
import { iconButton } from "/static/core/fields.js";
import { field, form } from "/static/core/forms.js";
import { reportErrors, speak } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";
import { renderAnswers, renderQuizEnd } from "../answers.js";
import { keepFocus, QuizSession } from "../quiz-session.js";

const YES_KEYS = ["v", "y", "arrowright"];
const NO_KEYS = ["p", "n", "arrowleft"];
const answer = form("answer");
const [front, typed, back] = ["front", "text", "back"].map((name) => field(answer, name));

let wasRevealed = false;

reportErrors(async () => {
  const session = new QuizSession(await QuizSession.load(), draw);
  session.show(session.view);

  answer.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [before, word, after] = [front, typed, back].map(({ value }) => value.trim());
    if (!word) return before || after ? typed.focus() : session.proceed();
    const text = before || after ? `${before}:${word}:${after}`.replaceAll(/\s/g, "") : word;
    clear();
    if (document.activeElement !== typed && answer.contains(document.activeElement))
      (front.hidden ? typed : front).focus();
    if (!(await session.take("guess", { text })) && !typed.value) typed.value = text;
  });
  typed.addEventListener("input", () => typed.value || clear(false));

  addEventListener("keydown", (event) => {
    const { question } = session.view;
    if (question?.revealed && event.altKey && ["ArrowUp", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      return session.mark(event.key === "ArrowUp");
    }
    if (!question || !answer.hidden || !isFreeKey(event) || event.repeat) return;
    const key = event.key.toLowerCase();
    const yes = YES_KEYS.includes(key);
    if (key === "enter" || key === " ") session.proceed();
    else if (!(yes || NO_KEYS.includes(key)) || question.verdict) return;
    else if (question.revealed) session.mark(yes);
    else if (!session.view.flashcards) session.take("guess", { text: yes ? "valid" : "phony" });
    event.preventDefault();
  });
});

/**
 * @param {Api["QuizView"]} view
 * @param {boolean} isNew
 */
function draw(view, isNew) {
  const { question } = view;
  byId("asking").hidden = !question;
  byId("ending").hidden = !!question;
  if (!question) {
    fill(byId("ending"), renderQuizEnd(view));
    return find("#ending .primary", HTMLElement).focus();
  }
  const { kind, count, answers, revealed, prompt } = question;
  const found = answers.filter((x) => x.found).length;
  let tally = "";
  if (count !== null && kind !== "valid-or-phony")
    tally = found ? `${found} of ${count} found.` : `${pluralize(count, "answer")}.`;
  const task = kind === "anagrams-with-hooks" ? "Give each word with all of its hooks." : prompt;
  fill(byId("prompt"), task, " ", h("b", {}, tally));
  fill(byId("answers"), renderAnswers(question, view.word_list));
  const onwards = matchMedia("(pointer: coarse)").matches ? "" : "Enter: next";
  typed.placeholder = revealed ? onwards : kind === "hooks" ? "The word, or S- and -S" : "";
  fill(byId("keys"), keyboardHelp(question, view.flashcards));
  if (revealed && !wasRevealed) clear();
  wasRevealed = revealed;
  if (!isNew) return;
  answer.hidden = view.flashcards || kind === "valid-or-phony";
  front.hidden = back.hidden = kind !== "anagrams-with-hooks";
  clear();
  showTiles(question);
  speak(`${question.tiles.map(([letter]) => letter).join(", ") || question.text}. ${tally}`);
  if (!answer.hidden) typed.focus({ preventScroll: true });
}

/**
 * @param {Api["QuizQuestion"]} question
 * @param {boolean} flashcards
 */
function keyboardHelp({ verdict, revealed, kind }, flashcards) {
  if (verdict) return "Enter goes on. Alt+↑ marks it right, and Alt+↓ missed.";
  if (revealed) return "Y or Enter if you knew it, and N if not.";
  if (flashcards) return "Enter turns it over.";
  if (kind === "valid-or-phony") return "V for valid, and P for phony.";
  return "Enter alone shows the answers.";
}

/**
 * Shows the question as tiles. Tapping an anagram's tiles spells it, so a phone needs no keyboard.
 * @param {Api["QuizQuestion"]} question
 */
function showTiles({ kind, text, tiles }) {
  if (!tiles.length) return fill(byId("question"), h("p", { class: "code" }, text));
  const isAnagram = kind.startsWith("anagrams");
  const elements = tiles.map(([letter, points]) => {
    const look = { class: letter.length > 1 ? "tile long" : "tile", "data-points": points || null };
    if (!isAnagram || answer.hidden || letter === "?") return h("span", look, letter);
    const control = { ...look, type: "button", tabindex: -1, "aria-label": letter };
    const tile = h("button", { ...control, onmousedown: keepFocus }, letter);
    tile.addEventListener("click", () => {
      const at = typed.value.lastIndexOf(letter);
      if (tile.classList.toggle("spent")) typed.value += letter;
      else if (at >= 0)
        typed.value = typed.value.slice(0, at) + typed.value.slice(at + letter.length);
      if (all("#question .spent").length === tiles.length && front.hidden) answer.requestSubmit();
    });
    return tile;
  });
  const shuffle = iconButton("shuffle", "Shuffle the tiles", () => fill(row, shuffled(elements)));
  shuffle.addEventListener("mousedown", keepFocus);
  const row = h("div", { class: "spelled", role: "group", "aria-label": text }, elements);
  fill(byId("question"), row, isAnagram && shuffle);
}

function clear(hooksToo = true) {
  for (const input of hooksToo ? [front, typed, back] : [typed]) input.value = "";
  for (const tile of all("#question .spent")) tile.classList.remove("spent");
}
