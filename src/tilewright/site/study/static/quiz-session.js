/** What every quiz page does: takes steps one at a time, keeps the timer, and offers the next. */

import { call, get, ApiError } from "/static/core/api.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { capitalize, formatClock, pluralize, formatDueIn } from "/static/core/format.js";

const VERDICTS = { right: "Right.", shaky: "Right, but with wrong guesses.", missed: "Missed." };
// An Enter too many after the last answer must not give up the next question.
const SETTLING = 600;
const MOST_COUNTED = 10_000;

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

  /** @returns {Promise<Api["QuizView"]>} */
  static load = () => get(`/study/quizzes/${byId("quiz").dataset.quiz}`);

  /**
   * Steps are sent in order, so that a fast typist loses none.
   * @param {"guess" | "reveal" | "mark" | "next"} step
   * @param {object} [more]
   */
  take(step, more = {}) {
    const number = this.view.question?.number;
    const send = async () => {
      if (number !== this.view.question?.number) return;
      try {
        this.show(
          await call("POST", `/study/quizzes/${this.view.id}/${step}`, { number, ...more }),
        );
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
        toast("This quiz has gone on somewhere else.");
        this.show(await QuizSession.load());
      }
    };
    this.#queue = this.#queue.then(() => reportErrors(send, find("main .problem", HTMLElement)));
    return this.#queue;
  }

  /** What Enter does when nothing has been typed. */
  async proceed() {
    await this.#queue;
    const { question } = this.view;
    if (question?.verdict) this.take("next");
    // It stays on the page, so that an Enter too many can still be overruled.
    else if (question?.revealed) this.take("mark", { right: true });
    else if (performance.now() > this.#shownAt + SETTLING) this.take("reveal");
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
    if (isNew) this.#begin(question);
    if (question?.revealed) clearInterval(this.#timer);
    const place = total
      ? `${question?.number.toLocaleString("en")} of ${total.toLocaleString("en")}`
      : `${left.toLocaleString("en")}${left === MOST_COUNTED ? "+" : ""} due`;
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
  #begin(question) {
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
    /** @type {(wanted: (outcome: string) => boolean, tone: string) => HTMLElement[]} */
    const told = (wanted, tone) =>
      replies
        .filter(({ outcome }) => wanted(outcome))
        .map(({ text }) => h("p", { class: tone }, capitalize(text)));
    return [
      ...told((outcome) => outcome === "wrong", "bad"),
      ...told((outcome) => outcome !== "wrong" && outcome !== "right", "muted"),
      !verdict && right.length > 0 && h("p", { class: "good" }, `Found: ${right.join(", ")}`),
      verdict &&
        h(
          "p",
          {},
          h("strong", { class: verdict === "missed" ? "bad" : "good" }, VERDICTS[verdict]),
          due && h("span", { class: "muted" }, ` It comes back ${formatDueIn(due)}.`),
        ),
    ];
  }

  /** @param {Api["QuizQuestion"]} question */
  #actions({ revealed, verdict, kind, count }) {
    /** @type {(id: string, label: string, work: () => unknown, look?: string) => HTMLElement} */
    const control = (id, label, onclick, look = "") =>
      // Pressing one must not take the focus from the answer, or a phone would shut its keyboard.
      h(
        "button",
        { class: `button ${look}`, id, onclick, onmousedown: (event) => event.preventDefault() },
        label,
      );
    const reveal = () => this.take("reveal");
    if (verdict)
      return [
        control("next", "Next", () => this.take("next"), "primary"),
        verdict !== "right" &&
          control(
            "was-right",
            verdict === "shaky" ? "It was a slip" : "Mark as right",
            () => this.mark(true),
            "quiet little",
          ),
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

/** @param {Api["CardLesson"] | null} lesson */
export function renderLesson(lesson) {
  if (!lesson?.why) return false;
  const link =
    lesson.game && h("a", { href: `/analysis/${lesson.game}?turn=${lesson.turn}` }, "See the game");
  return h("p", { class: "notice info said" }, `${lesson.why} `, link);
}
