/** Asks for a game's review, and shows its graph and totals. */

import { get, sleep, ApiError, send } from "/static/core/api.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { pluralize, percent, sentence, signed } from "/static/core/format.js";
import { winGraph } from "./win-graph.js";
import { askForWordList } from "./word-list-question.js";

export const QUICK = 0.3;
const THOROUGH = 2;
const KEY =
  "The graph is the chance of winning. Points are of equity: a move’s score with the worth of what it keeps and allows. They are added over the turns, and the win chance lost is that of an average turn. Luck is the points by which racks beat the average draw. ?! is an inaccuracy, ? a mistake and ?? a blunder. A turn that is not settled, or has a partial rack, is not added in.";

export class ReviewPanel {
  /** @type {Api["ReviewView"] | undefined} */
  view;
  /** @type {HTMLElement | undefined} Kept, so that a choice outlasts a step through the game. */
  question;

  /**
   * @param {import("./state.js").AnalysisState} study
   * @param {(seat: number) => void} retry
   */
  constructor(study, retry) {
    this.study = study;
    this.retry = retry;
    this.path = `/games/${study.game}/review`;
    this.onNews = () => {};
  }

  /** The graded turns, unless they are out of date. */
  get turns() {
    return this.view?.outdated ? [] : (this.view?.result?.turns ?? []);
  }

  /** Why the word list may not be the game's, if it may not. */
  get doubt() {
    return this.view?.outdated ? "" : (this.view?.result?.doubt ?? "");
  }

  get pending() {
    const { status, outdated } = this.view ?? {};
    return status === "waiting" || status === "running" || (!!outdated && status === "done");
  }

  /** @param {number} turn */
  earlierVerdict(turn) {
    return this.view?.outdated ? this.view.result?.turns[turn - 1]?.verdict : undefined;
  }

  /** @param {number} seat */
  turnsOf(seat) {
    return this.turns.filter((turn) => turn.seat === seat);
  }

  /** @param {number} seat */
  errorsOf(seat) {
    return this.turnsOf(seat).filter(isMistake);
  }

  /**
   * What someone who has just played is told first.
   * @param {number} seat
   * @param {string} retried How their second tries went, once they have had them.
   */
  outcome(seat, retried) {
    const own = this.view?.totals[seat];
    if (!own || this.view?.outdated) {
      const progress = h("progress", { value: this.view?.progress ?? 0, "aria-label": "Grading" });
      return [h("strong", {}, "Grading your turns…"), progress];
    }
    const errors = this.errorsOf(seat).length;
    const missed = own.missed_bingos ? `, and missed ${pluralize(own.missed_bingos, "bingo")}` : "";
    const study = () => this.learn(seat, true).then(() => location.assign("/study"));
    const [first, second] = retried ? ["little", "little primary"] : ["little primary", "little"];
    return [
      h("strong", {}, retried || `You made ${pluralize(errors, "mistake")}${missed}.`),
      h(
        "div",
        { class: "row" },
        errors > 0 && actionButton("Retry my mistakes", () => this.retry(seat), first),
        errors + own.missed_bingos > 0 && actionButton("Study what I missed", study, second),
      ),
    ];
  }

  /**
   * @param {number} seat
   * @param {boolean} words Whether the words of the best moves are wanted too.
   * @returns {Promise<Api["LessonSummary"]>}
   */
  learn(seat, words = false) {
    return send("POST", "/study/lessons", { game: this.study.game, seat, words });
  }

  /** @param {number | null} seconds For each turn; null only looks for a review that there is. */
  async start(seconds) {
    await reportErrors(
      async () =>
        (this.view = await (seconds ? send("POST", this.path, { seconds }) : get(this.path))),
    );
    this.view ??= {
      status: "none",
      progress: 0,
      seconds: null,
      problem: null,
      result: null,
      totals: [],
      outdated: false,
    };
    while (this.pending) {
      this.onNews();
      await sleep(600);
      this.view = await get(this.path).catch((error) => {
        if (error instanceof ApiError && error.status !== 404) return this.view;
        throw error;
      });
      if (this.view?.status === "done" && !this.pending) speak("The review is ready");
    }
    this.onNews();
  }

  /** @param {number} seat */
  learnButton(seat) {
    const { names } = this.study;
    const learn = async () => {
      const learned = await this.learn(seat);
      toast(sentence(learned.summary));
      if (learned.missed_bingos + learned.phonies + learned.puzzles)
        made.replaceWith(h("a", { class: "button little primary", href: "/study" }, "Study"));
    };
    const label = `Learn from the missed words and worst turns of ${names[seat]}`;
    const made = actionButton("Learn", learn, "little", {
      id: `learn-${seat}`,
      "aria-label": label,
    });
    return made;
  }

  draw() {
    const { view, study } = this;
    if (!view) return;
    fillIfChanged(
      byId("review"),
      [view.status, view.progress, view.problem, view.seconds, view.outdated, study.turn],
      () => {
        const problem = view.problem && h("p", { class: "problem small" }, sentence(view.problem));
        if (this.pending) {
          const text = view.outdated
            ? "The word list or the engine has changed, so this game is being reviewed again…"
            : view.status === "waiting"
              ? "Waiting for the engine…"
              : "Grading every turn…";
          return [
            h("p", { class: "small" }, text),
            h("progress", { value: view.progress, "aria-label": "Review" }),
            problem,
          ];
        }
        if (view.result && !view.outdated)
          return this.doubt ? this.conditional(view.result) : this.result(view, view.result);
        return [
          problem,
          h(
            "button",
            { class: "button primary", id: "start-review", onclick: () => this.start(QUICK) },
            "Review this game",
          ),
          problem && this.listQuestion(),
        ];
      },
    );
  }

  /**
   * A review with a word list that may not be the game's has no totals, retries or cards.
   * @param {Api["GradedGameView"]} result
   */
  conditional({ about }) {
    const { names, turn } = this.study;
    return [
      h("p", { class: "notice small", id: "doubt" }, about),
      this.listQuestion(),
      winGraph(this.turns, names, turn, (to) => this.study.goTo(to)),
    ];
  }

  /** Only the person who added a game can say which list it had, or correct what they said. */
  listQuestion() {
    const { game, record } = this.study;
    if (!game || !record?.editable) return null;
    const named = record.about.word_list;
    const question = !named
      ? "Which word list was it?"
      : named === record.word_list
        ? `Was it played with another list than ${named}?`
        : `Does this site have ${named} under another name?`;
    this.question ??= askForWordList(question, [game], () => location.reload());
    return this.question;
  }

  /**
   * @param {Api["ReviewView"]} view
   * @param {Api["GradedGameView"]} result
   */
  result({ totals, seconds }, { about }) {
    const { names, turn } = this.study;
    /** @type {(name: string, cell: (own: Api["LossTotals"], seat: number) => import("/static/core/dom.js").Child) => HTMLElement} */
    const row = (name, cell) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name),
        totals.map((own, seat) => h("td", { class: "number" }, cell(own, seat))),
      );
    /** @param {number} seat */
    const retry = (seat) => {
      const count = this.errorsOf(seat).length;
      const label = `Retry ${pluralize(count, "mistake")} of ${names[seat]}`;
      return (
        count &&
        h(
          "button",
          {
            class: "button little",
            id: `retry-${seat}`,
            "aria-label": label,
            onclick: () => this.retry(seat),
          },
          `Retry ${count}`,
        )
      );
    };
    return [
      winGraph(this.turns, names, turn, (to) => this.study.goTo(to)),
      h(
        "table",
        { class: "losses" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("td"),
            names.map((name) => h("th", { class: "number", scope: "col" }, name)),
          ),
        ),
        h(
          "tbody",
          {},
          row("Points lost", (own) => (own.turns ? own.equity_loss.toFixed(0) : "–")),
          totals.some((own) => own.win_loss) &&
            row("Win lost a turn", (own) =>
              own.turns ? percent(own.win_loss / own.turns, 1) : "–",
            ),
          totals.some((own, seat) => own.turns < this.turnsOf(seat).length) &&
            row("Over turns", (own, seat) => `${own.turns} of ${this.turnsOf(seat).length}`),
          row("Luck", (_, seat) => luck(this.turnsOf(seat))),
          row("Missed bingos", (own) => own.missed_bingos),
          row("Mistakes", (_, seat) => retry(seat)),
          row("To my cards", (_, seat) => this.learnButton(seat)),
        ),
      ),
      h(
        "details",
        { class: "small muted" },
        h("summary", {}, "About this review"),
        h("p", {}, `${about} ${KEY}`),
        (seconds ?? 0) < THOROUGH &&
          h(
            "button",
            { class: "button little", onclick: () => this.start(THOROUGH) },
            "Review more deeply",
          ),
        this.listQuestion(),
      ),
    ];
  }
}

/** @param {Api["GradedTurnView"] | undefined} turn */
export const isMistake = (turn) => turn?.grade === "mistake" || turn?.grade === "blunder";

/** @param {Api["GradedTurnView"][]} turns */
function luck(turns) {
  const known = turns.flatMap((turn) => turn.luck ?? []);
  return known.length ? signed(Math.round(known.reduce((sum, one) => sum + one))) : "–";
}
