/** A second try at each mistake, before its answer is shown. */

import { send } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { speak } from "/static/core/notices.js";
import { pluralize, percent } from "/static/core/format.js";

// Within these of the best, a review would not call a move an inaccuracy.
const [NEAR_WIN, NEAR_EQUITY] = [0.015, 6];

export class MistakeRetry {
  /** @type {Api["GradedTurnView"][]} The first is the one on the board. */
  left = [];
  /** @type {Set<number>} The turns whose answers have been seen. */
  answered = new Set();
  count = 0;
  reply = "";
  solved = false;
  found = 0;
  tried = 0;
  onTurn = () => {};
  /** @type {(seat: number) => void} */
  onFinished = () => {};

  /** @param {import("./state.js").AnalysisState} study */
  constructor(study) {
    this.study = study;
  }

  get current() {
    const [first] = this.left;
    return first?.turn === this.study.turn && !this.study.variation.length ? first : undefined;
  }

  /** Whether the answer must still be kept from view. */
  get guessing() {
    return !!this.current && !this.solved;
  }

  get tally() {
    return this.tried ? `You found a good move in ${this.found} of ${this.tried}.` : "";
  }

  /** @param {Api["GradedTurnView"][]} errors */
  start(errors) {
    [this.count, this.found, this.tried] = [errors.length, 0, 0];
    this.go(errors);
  }

  /** @param {Api["GradedTurnView"][]} left */
  go(left) {
    if (!left.length && this.current && this.count > 1) this.onFinished(this.current.seat);
    [this.left, this.reply, this.solved] = [left, "", false];
    this.study.goTo(left[0]?.turn ?? this.study.turn);
    if (left.length) this.onTurn();
  }

  /** @param {string} move */
  async judge(move) {
    const graded = this.current;
    if (!graded?.best) return;
    const at = this.study.spot;
    /** @type {Api["TryMoveResult"]} */
    const { step, not_in_list: phonies } = await send("POST", "/analysis/try", { at, move });
    if (step.move === graded.best.move)
      return this.say(graded, `Yes. ${step.text} is the best move.`, true);
    if (phonies.length)
      return this.say(graded, `Not in the word list: ${phonies.join(", ")}. Try again.`, false);
    if (step.move === graded.played?.move)
      return this.say(graded, "That is what was played. Try another.", false);
    this.say(graded, `Weighing ${step.text}…`, false);
    // Both are valued in one search, since figures from two searches do not compare.
    /** @type {Api["EngineSearchResult"]} */
    const { moves } = await send("POST", "/analysis/search", {
      at,
      seconds: 1.5,
      repeatable: true,
      add: [step.move, graded.best.move, graded.played?.move ?? "-"],
    });
    const [own, best, played] = [step.move, graded.best.move, graded.played?.move].map((wanted) =>
      moves.find((one) => one.move === wanted),
    );
    if (!own || !best)
      return this.say(graded, `${step.text} is not among the best. Try again.`, false);
    const [chance, equity] = [(best.win ?? 0) - (own.win ?? 0), best.equity - own.equity];
    const near = equity >= 1 ? `within ${pluralize(Math.ceil(equity), "point")} of` : "as good as";
    if (chance < NEAR_WIN && equity < NEAR_EQUITY)
      return this.say(graded, `Good. ${step.text} is ${near} the engine’s move.`, true);
    const losses = [
      chance >= 0.001 && `${percent(chance, 1)} win chance`,
      equity >= 1 && `${equity.toFixed(0)} points`,
    ];
    const gains = !!played && own.equity > played.equity && (own.win ?? 0) >= (played.win ?? 0);
    const verb = gains ? "is better than the move in the game, but still gives" : "gives";
    const hint = graded.best.score ? `scores ${graded.best.score}` : "scores nothing";
    const lost = losses.filter(Boolean).join(" and ");
    this.say(graded, `${step.text} ${verb} up ${lost}. The best move ${hint}. Try again.`, false);
  }

  /**
   * @param {Api["GradedTurnView"]} graded
   * @param {string} reply
   * @param {boolean} solved
   */
  say(graded, reply, solved) {
    if (graded !== this.current) return;
    this.tried += Number(!this.reply && !this.solved);
    this.found += Number(solved && !!reply && !this.solved);
    [this.reply, this.solved] = [reply, solved || this.solved];
    if (solved) this.answered.add(graded.turn);
    speak(reply || graded.verdict);
    this.study.onChange();
  }

  /** @param {Api["GradedTurnView"]} graded */
  panel(graded) {
    const rest = this.left.slice(1);
    /** @type {(id: string, label: string, work: () => void, look?: string) => HTMLElement} */
    const control = (id, label, onclick, look = "") =>
      h("button", { class: `button little ${look}`, id, onclick }, label);
    return [
      h("strong", {}, `Mistake ${this.count - rest.length} of ${this.count}`),
      h(
        "p",
        { class: "muted small" },
        `${this.study.names[graded.seat]}’s move: ${this.study.played?.text}. `,
        !this.solved && "Put a better move on the board.",
      ),
      this.reply &&
        h("p", { class: `notice small ${this.solved ? "info" : ""}`, id: "reply" }, this.reply),
      this.solved && h("p", { class: "small", id: "answer" }, answer(graded)),
      h(
        "div",
        { class: "row" },
        !this.solved && control("give-up", "Show the answer", () => this.say(graded, "", true)),
        control(
          "next-mistake",
          rest.length ? (this.solved ? "Next mistake" : "Skip") : "Finish",
          () => this.go(rest),
          this.solved ? "primary" : "",
        ),
        rest.length > 0 && control("stop-retrying", "Stop", () => this.go([]), "quiet"),
      ),
    ];
  }
}

/** @param {Api["GradedTurnView"]} graded */
function answer({ best, win_loss, equity_loss }) {
  const losses = [
    equity_loss >= 1 && `about ${pluralize(Math.round(equity_loss), "point")}`,
    win_loss >= 0.01 && `${percent(win_loss)} of the chance to win`,
  ];
  const score = best?.score ? ` for ${best.score}` : "";
  return `The best move was ${best?.text}${score}. The move in the game cost ${losses.filter(Boolean).join(" and ")}.`;
}
