/** Requests a game's review, waits for it, and shows its graph and totals. */

import { api, ApiError, guestApi, sleep } from "/static/core/api.js";
import { byId, fillIfChanged, h, inRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { percent, pluralize, sentence, signed } from "/static/core/format.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { tableRow } from "/static/core/tables.js";
import { winGraph } from "./win-graph.js";
import { askForWordList } from "./word-list-question.js";

export const QUICK_SECONDS = 0.3;
const DEEP_SECONDS = 2;
const EXPLANATION =
  "The graph shows the chance of winning. Points lost are points of equity: a move’s score plus the worth of what it keeps and allows. They are summed over the turns, while the win chance lost is an average per turn. Luck is the number of points by which a player’s racks beat the average draw. ?! marks an inaccuracy, ? a mistake and ?? a blunder. The totals leave out turns that are not settled or have a partial rack.";

export class ReviewPanel {
  /** @type {Partial<Api["ReviewView"]> | undefined} */
  view;
  /** @type {HTMLElement | undefined} Built once, so that a choice in it survives a redraw. */
  wordListForm;
  onChange = () => {};

  /**
   * @param {import("./state.js").AnalysisState} state
   * @param {(seat: number) => void} retryMistakes
   */
  constructor(state, retryMistakes) {
    this.state = state;
    this.game = state.game ?? "";
    this.retryMistakes = retryMistakes;
  }

  /** The graded turns, or none if the review is outdated. */
  get turns() {
    return this.view?.outdated ? [] : (this.view?.result?.turns ?? []);
  }

  /** The reason why the review's word list may not be the game's. Empty if there is no doubt. */
  get doubt() {
    return this.view?.outdated ? "" : (this.view?.result?.doubt ?? "");
  }

  get isPending() {
    const { status, outdated } = this.view ?? {};
    return status === "waiting" || status === "running" || (!!outdated && status === "done");
  }

  get outdatedVerdict() {
    return this.view?.outdated ? this.view.result?.turns[this.state.turn - 1]?.verdict : undefined;
  }

  /** @param {number} seat */
  turnsOf = (seat) => this.turns.filter((turn) => turn.seat === seat);

  /** @param {number} seat */
  mistakesOf = (seat) => this.turnsOf(seat).filter(isMistake);

  /**
   * Builds the summary that a player sees first after their own game.
   * @param {number} seat
   * @param {string} retrySummary How their retries went. Empty if they have not retried yet.
   */
  playerSummary(seat, retrySummary) {
    const totals = this.view?.totals?.[seat];
    if (!totals || this.view?.outdated) {
      const progress = h("progress", { value: this.view?.progress ?? 0, "aria-label": "Grading" });
      return [h("strong", {}, "Grading your turns…"), progress];
    }
    const [mistakes, bingos] = [this.mistakesOf(seat).length, totals.missed_bingos];
    const missed = bingos ? `, and missed ${pluralize(bingos, "bingo")}` : "";
    const study = () => this.addCards(seat, true).then(() => location.assign("/study"));
    const looks = retrySummary ? ["little", "little primary"] : ["little primary", "little"];
    const buttons = [
      mistakes > 0 && actionButton("Retry my mistakes", () => this.retryMistakes(seat), looks[0]),
      mistakes + bingos > 0 && actionButton("Study what I missed", study, looks[1]),
    ];
    const text = retrySummary || `You made ${pluralize(mistakes, "mistake")}${missed}.`;
    return [h("strong", {}, text), inRow(buttons)];
  }

  /**
   * Makes study cards from one player's missed words and worst turns.
   * @param {number} seat
   * @param {boolean} words Whether to add the words of the best moves too.
   */
  addCards = (seat, words) => guestApi.post("/study/lessons", {}, { game: this.game, seat, words });

  /**
   * Requests a review, and polls until it is ready.
   * @param {number | null} seconds The effort for each turn. Null only loads an existing review.
   */
  async start(seconds) {
    const [path, params] = /** @type {const} */ (["/games/{game}/review", { game: this.game }]);
    const request = () =>
      seconds ? guestApi.post(path, params, { seconds }) : api.get(path, params);
    await reportErrors(async () => (this.view = await request()));
    this.view ??= { status: "none" };
    while (this.isPending) {
      this.onChange();
      await sleep(600);
      this.view = await api.get(path, params).catch((error) => {
        if (error instanceof ApiError && error.status !== 404) return this.view;
        throw error;
      });
      if (this.view?.status === "done" && !this.isPending) speak("The review is ready");
    }
    this.onChange();
  }

  draw() {
    if (!this.view) return;
    const { status, progress, problem, seconds, outdated } = this.view;
    const shown = [status, progress, problem, seconds, outdated, this.state.turn];
    fillIfChanged(byId("review"), shown, () => this.content());
  }

  content() {
    const { status, progress, problem, result, outdated, totals = [], seconds } = this.view ?? {};
    const failure = problem && h("p", { class: "problem small" }, sentence(problem));
    if (this.isPending) {
      const activity = status === "waiting" ? "Waiting for the engine…" : "Grading every turn…";
      const redo = "The word list or the engine has changed, so this game is being reviewed again…";
      const bar = h("progress", { value: progress, "aria-label": "Review" });
      return [h("p", { class: "small" }, outdated ? redo : activity), bar, failure];
    }
    /** @type {(label: string, look: string, seconds: number, id?: string) => HTMLElement} */
    const startButton = (label, look, seconds, id) =>
      h("button", { class: `button ${look}`, id, onclick: () => this.start(seconds) }, label);
    if (!result || outdated) {
      const start = startButton("Review this game", "primary", QUICK_SECONDS, "start-review");
      return [failure, start, failure && this.wordListQuestion()];
    }
    const { names, turn } = this.state;
    const graph = winGraph(this.turns, names, turn, (to) => this.state.goTo(to));
    // If the word list may not be the game's, there are no totals, retries or cards.
    if (this.doubt) {
      const doubt = h("p", { class: "notice small", id: "doubt" }, result.about);
      return [doubt, this.wordListQuestion(), graph];
    }
    const details = [
      h("summary", {}, "About this review"),
      h("p", {}, `${result.about} ${EXPLANATION}`),
      (seconds ?? 0) < DEEP_SECONDS && startButton("Review more deeply", "little", DEEP_SECONDS),
      this.wordListQuestion(),
    ];
    return [graph, this.totalsTable(totals), h("details", { class: "small muted" }, details)];
  }

  /** Returns the form that sets the game's word list, or null unless this user added the game. */
  wordListQuestion() {
    const { record } = this.state;
    if (!record?.editable) return null;
    const named = record.about.word_list;
    let question = `Does this site have ${named} under another name?`;
    if (!named) question = "Which word list was it?";
    else if (named === record.word_list)
      question = `Was it played with another list than ${named}?`;
    return (this.wordListForm ??= askForWordList(question, [this.game], () => location.reload()));
  }

  /** @param {Api["LossTotals"][]} totals Each player's. */
  totalsTable(totals) {
    /** @type {(name: string, cell: (own: Api["LossTotals"], seat: number) => import("/static/core/dom.js").Child) => HTMLElement} */
    const row = (name, cell) => tableRow([name, ...totals.map(cell)]);
    const rows = [
      row("Points lost", (own) => (own.turns ? own.equity_loss.toFixed(0) : "–")),
      totals.some((own) => own.win_loss) &&
        row("Win lost a turn", (own) => (own.turns ? percent(own.win_loss / own.turns, 1) : "–")),
      totals.some((own, seat) => own.turns < this.turnsOf(seat).length) &&
        row("Over turns", (own, seat) => `${own.turns} of ${this.turnsOf(seat).length}`),
      row("Luck", (_, seat) => totalLuck(this.turnsOf(seat))),
      row("Missed bingos", (own) => own.missed_bingos),
      row("Mistakes", (_, seat) => this.retryButton(seat)),
      row("To my cards", (_, seat) => this.learnButton(seat)),
    ];
    const names = this.state.names.map((name) => h("th", { class: "number", scope: "col" }, name));
    const head = h("thead", {}, h("tr", {}, h("td"), names));
    return h("table", { class: "losses" }, head, h("tbody", {}, rows));
  }

  /** @param {number} seat */
  retryButton(seat) {
    const count = this.mistakesOf(seat).length;
    const label = `Retry ${pluralize(count, "mistake")} of ${this.state.names[seat]}`;
    const more = { id: `retry-${seat}`, "aria-label": label };
    return count && actionButton(`Retry ${count}`, () => this.retryMistakes(seat), "little", more);
  }

  /** @param {number} seat */
  learnButton(seat) {
    const learn = async () => {
      const added = await this.addCards(seat, false);
      toast(sentence(added.summary));
      if (added.missed_bingos + added.phonies + added.puzzles)
        button.replaceWith(h("a", { class: "button little primary", href: "/study" }, "Study"));
    };
    const label = `Learn from the missed words and worst turns of ${this.state.names[seat]}`;
    const more = { id: `learn-${seat}`, "aria-label": label };
    const button = actionButton("Learn", learn, "little", more);
    return button;
  }
}

/** @param {Api["GradedTurnView"] | undefined} turn */
export const isMistake = (turn) => turn?.grade === "mistake" || turn?.grade === "blunder";

/** @param {Api["GradedTurnView"][]} turns */
function totalLuck(turns) {
  const known = turns.flatMap((turn) => turn.luck ?? []);
  return known.length ? signed(Math.round(known.reduce((sum, luck) => sum + luck))) : "–";
}
