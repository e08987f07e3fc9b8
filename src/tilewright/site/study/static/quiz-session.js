/** What the word quiz and the puzzle page share: sending steps, the timer, and the buttons. */

import { api, ApiError } from "/static/core/api.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { capitalize, formatClock, pluralize, formatDueIn } from "/static/core/format.js";

const VERDICTS = { right: "Right.", shaky: "Right, but with wrong guesses.", missed: "Missed." };
// For this long after a question appears, a stray Enter does not give it up.
const GRACE_MILLISECONDS = 600;
const MAX_COUNTED_DUE = 10_000; // The server stops counting due cards here.

/** @param {Event} press Keeps the focus in the answer box, or a phone would close its keyboard. */
export const keepFocus = (press) => press.preventDefault();

export class QuizSession {
  #queue = Promise.resolve(true);
  #shownAt = 0;
  #timer = 0;

  /**
   * @param {Api["QuizView"]} view
   * @param {(view: Api["QuizView"], isNew: boolean) => void} draw
   */
  constructor(view, draw) {
    this.view = view;
    this.draw = draw;
  }

  static load = () => api.get("/study/quizzes/{quiz}", { quiz: byId("quiz").dataset.quiz ?? "" });

  /**
   * Sends a step after any earlier ones, so a fast typist loses none. Resolves to false on failure.
   * @param {"guess" | "reveal" | "mark" | "next"} step
   * @param {{ text?: string, right?: boolean }} [more]
   */
  take(step, more = {}) {
    const number = this.view.question?.number;
    const send = async () => {
      if (number === undefined || number !== this.view.question?.number) return;
      try {
        const [quiz, body] = [this.view.id, { number, ...more }];
        this.show(await api.post(`/study/quizzes/{quiz}/${step}`, { quiz }, body));
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
        toast("This quiz was continued somewhere else.");
        this.show(await QuizSession.load());
      }
    };
    this.#queue = this.#queue.then(() => reportErrors(send, find("main .problem", HTMLElement)));
    return this.#queue;
  }

  /** Handles Enter with nothing typed: reveals the answers, marks them known, or moves on. */
  async proceed() {
    await this.#queue;
    const { question } = this.view;
    if (question?.verdict) this.take("next");
    // The flashcard stays on the page, so that a verdict from a stray Enter can be changed.
    else if (question?.revealed) this.take("mark", { right: true });
    else if (performance.now() > this.#shownAt + GRACE_MILLISECONDS) this.take("reveal");
  }

  /** @param {boolean} right */
  async mark(right) {
    const wasUnmarked = !this.view.question?.verdict;
    if ((await this.take("mark", { right })) && wasUnmarked) this.take("next");
  }

  /** @param {Api["QuizView"]} view */
  show(view) {
    const { question, score, total, left, asked } = view;
    const isNew = !this.#shownAt || question?.number !== this.view.question?.number;
    this.view = view;
    if (isNew) this.#startTimer(question);
    if (question?.revealed) clearInterval(this.#timer);
    const place = total
      ? `${question?.number.toLocaleString("en")} of ${total.toLocaleString("en")}`
      : `${left.toLocaleString("en")}${left === MAX_COUNTED_DUE ? "+" : ""} due`;
    const puzzles = !view.on_board && view.puzzles_due;
    const tally = [
      !total && puzzles && `then ${pluralize(puzzles, "puzzle")}`,
      asked && `${score.right + score.shaky} right`,
      score.missed && `${score.missed} missed`,
      score.wrong_guesses && pluralize(score.wrong_guesses, "wrong guess", "wrong guesses"),
    ];
    const list = `${view.word_list} word list`;
    fill(byId("place"), [place, ...tally.filter(Boolean), list].join(" · "));
    byId("done").style.setProperty("--share", `${asked / (asked + left || 1)}`);
    fill(byId("replies"), question && this.#replies(question));
    fill(byId("actions"), question && this.#actions(question));
    this.draw(view, isNew);
  }

  /** @param {Api["QuizQuestion"] | null} question */
  #startTimer(question) {
    this.#shownAt = performance.now();
    clearInterval(this.#timer);
    const timer = byId("timer");
    timer.hidden = !question?.seconds || question.revealed;
    if (!question || timer.hidden) return;
    const tick = () => {
      const seconds = this.view.question?.seconds ?? 0;
      const left = Math.max(this.#shownAt + 1000 * seconds - performance.now(), 0);
      timer.textContent = formatClock(left);
      timer.classList.toggle("low", left < 5000);
      if (left) return;
      clearInterval(this.#timer);
      this.take("reveal");
    };
    this.#timer = setInterval(tick, 200);
    tick();
  }

  /** @param {Api["QuizQuestion"]} question */
  #replies({ verdict, due, kind }) {
    const replies = verdict && kind === "valid-or-phony" ? [] : this.view.replies;
    const right = replies.filter(({ outcome }) => outcome === "right").map(({ guess }) => guess);
    const wrong = replies.filter(({ outcome }) => outcome === "wrong");
    const others = replies.filter(({ outcome }) => outcome !== "wrong" && outcome !== "right");
    const tone = verdict === "missed" ? "bad" : "good";
    const again = due && h("span", { class: "muted" }, ` It comes back ${formatDueIn(due)}.`);
    return [
      ...wrong.map(({ text }) => h("p", { class: "bad" }, capitalize(text))),
      ...others.map(({ text }) => h("p", { class: "muted" }, capitalize(text))),
      !verdict && right.length > 0 && h("p", { class: "good" }, `Found: ${right.join(", ")}`),
      verdict && h("p", {}, h("strong", { class: tone }, VERDICTS[verdict]), again),
    ];
  }

  /** @param {Api["QuizQuestion"]} question */
  #actions({ revealed, verdict, kind, count }) {
    /** @type {(id: string, label: string, work: () => unknown, look?: string) => HTMLElement} */
    const control = (id, label, onclick, look = "") =>
      h("button", { class: `button ${look}`, id, onclick, onmousedown: keepFocus }, label);
    const reveal = () => this.take("reveal");
    const overrule = verdict === "shaky" ? "It was a slip" : "Mark as right";
    if (verdict)
      return [
        control("next", "Next", () => this.take("next"), "primary"),
        verdict !== "right" &&
          control("was-right", overrule, () => this.mark(true), "quiet little"),
        verdict !== "missed" &&
          control("was-missed", "Mark as missed", () => this.mark(false), "quiet little"),
      ];
    if (revealed)
      return [
        control("knew", "I knew it", () => this.mark(true), "primary"),
        control("missed", "I missed it", () => this.mark(false)),
      ];
    if (this.view.flashcards) return [control("reveal", "Show the answer", reveal, "primary")];
    if (kind === "valid-or-phony")
      return ["Valid", "Phony"].map((text) =>
        control(text.toLowerCase(), text, () => this.take("guess", { text })),
      );
    return [control("reveal", count === null ? "That is all" : "Give up", reveal)];
  }
}

/**
 * Says which game a card came from, with a link to that turn.
 * @param {Api["CardLesson"] | null} lesson
 */
export function renderLesson(lesson, look = "notice info said") {
  if (!lesson?.why) return null;
  const link =
    lesson.game && h("a", { href: `/analysis/${lesson.game}?turn=${lesson.turn}` }, "See the game");
  return h("p", { class: look }, `${lesson.why} `, link);
}
