/** The engine's panel, which lists every move or shows a search's results as they arrive. */

import { notation } from "/static/core/board/panels.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { subtractTiles } from "/static/core/board/tiles.js";
import { guestApi } from "/static/core/api.js";
import { button, byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors, speak } from "/static/core/notices.js";
import { bar } from "/static/core/tables.js";
import { pluralize, percent, signed } from "/static/core/format.js";

const PAGE_SIZE = 100;
const RACK_SIZE = 7;
const ORDERS = /** @type {const} */ (["equity", "win", "score"]);
const EVALUATORS = {
  network: " Win chances are the network’s, with no look-ahead.",
  "win-model": " Win chances are rough, and ignore the board.",
};

/** @typedef {"Equity" | "Win" | "Gains"} Measure The heading of the last column. */

export class EnginePanel {
  isListing = false;
  request = new AbortController();
  isSearching = false;
  /** @type {Map<string, HTMLElement>} */
  rows = new Map();
  order = find("#order", HTMLSelectElement);
  summary = byId("engine-summary");
  choices = byId("choices");

  /**
   * @param {import("./state.js").AnalysisState} state
   * @param {import("/static/core/board/board-input.js").BoardInput} boardInput
   * @param {(move: Api["MoveView"] | null) => void} preview Shows a move faintly on the board.
   */
  constructor(state, boardInput, preview) {
    this.state = state;
    this.boardInput = boardInput;
    this.preview = preview;
    button("list").onclick = () => this.toggleList();
    button("search").onclick = () => (this.isSearching ? this.stop() : this.search());
    this.order.addEventListener("change", () => this.reset());
    this.choices.addEventListener("pointerleave", () => preview(null));
  }

  toggleList() {
    this.isListing = !this.isListing;
    this.reset();
  }

  /** Stops any search and clears the panel, for a new position or a new kind of list. */
  reset() {
    const { racks, bag } = this.state.current.position;
    const isKnown = racks[0].length > 0;
    this.stop();
    this.rows.clear();
    button("list").ariaPressed = `${this.isListing}`;
    button("list").disabled = button("search").disabled = !isKnown;
    button("search").hidden = racks.length > 2;
    this.order.hidden = !this.isListing;
    fill(this.choices);
    const verb = bag ? "search for the best chance of winning" : "solve the endgame";
    const advice =
      racks.length > 2
        ? "List the moves. Searches are for two players."
        : `List the moves, or ${verb}. Tiles that you put on the board join the search.`;
    fill(this.summary, isKnown ? advice : "This rack is not known. Give one under “Other…”.");
    if (isKnown && this.isListing && !byId("engine").hidden) this.list(0);
  }

  stop() {
    this.request.abort();
    this.request = new AbortController();
    this.isSearching = false;
    const { bag, racks } = this.state.current.position;
    const solvable = !bag || (bag <= RACK_SIZE && racks[0].length === RACK_SIZE);
    button("search").textContent = solvable ? "Solve" : "Simulate";
  }

  /** @param {number} offset */
  list(offset) {
    const sort = ORDERS.find((order) => order === this.order.value) ?? "equity";
    fill(this.summary, "Finding the moves…");
    /** @type {Api["MoveListRequest"]} */
    const body = { at: this.state.ref, sort, offset, count: PAGE_SIZE };
    const { signal } = this.request;
    reportErrors(async () => {
      const { moves, total, evaluator } = await guestApi.post("/analysis/moves", {}, body, signal);
      const source = evaluator ? EVALUATORS[evaluator] : "";
      fill(this.summary, `${pluralize(total, "move")}. Choose one to try it.${source}`);
      this.show(moves, evaluator ? "Win" : "Equity", offset > 0);
      const more = h("button", { class: "button quiet little" }, "Show more");
      more.onclick = () => (more.remove(), this.list(offset + PAGE_SIZE));
      if (offset + PAGE_SIZE < total) this.choices.append(more);
    }, this.summary);
  }

  async search() {
    const { play } = this.boardInput;
    const { played, current, ref: at } = this.state;
    // The search also values the tiles on the board, and the game's move if the rack allows it.
    const used = played?.placed.map(([, , tile]) => this.boardInput.tiles.onRack(tile)) ?? [];
    const wasPossible =
      played?.kind === "play" && !subtractTiles(used, current.position.racks[0]).length;
    const add = [
      play.fault === undefined && play.move,
      (wasPossible || played?.kind === "pass" || /^-\D/.test(played?.move ?? "")) && played?.move,
    ].flatMap((move) => move || []);
    const seconds = Number(find("#seconds", HTMLSelectElement).value);
    this.isListing = false;
    this.reset();
    const { signal } = this.request;
    this.isSearching = true;
    button("search").textContent = "Stop";
    fill(this.summary, "Starting…");
    const began = performance.now();
    await reportErrors(async () => {
      const results = guestApi.stream("/analysis/search/live", {}, { at, seconds, add }, signal);
      for await (const found of results) {
        const taken = found.done ? found.seconds : (performance.now() - began) / 1000;
        fill(this.summary, `${taken.toFixed(1)} s. ${found.summary}`);
        this.show(found.moves, found.kind === "endgame" ? "Gains" : "Win", false);
        if (found.done && found.moves.length) speak(`The best move is ${found.moves[0].text}`);
      }
    }, this.summary);
    if (!signal.aborted) this.stop();
  }

  /**
   * Shows moves. Rows are reused between results, so that bars animate and the focus stays.
   * @param {Api["CandidateView"][]} moves
   * @param {Measure} measure
   * @param {boolean} append
   */
  show(moves, measure, append) {
    if (!this.choices.firstChild) {
      if (!moves.length) return;
      const names = ["Move", "Pts", "Leave", measure];
      const cells = names.map((name, n) => h("span", { class: n % 2 && "number" }, name));
      const heading = h("div", { class: "choice heading", "aria-hidden": "true" }, cells);
      this.choices.append(heading, h("ol", { class: "choices", translate: "no" }));
    }
    const list = find("ol", HTMLElement, this.choices);
    const start = append ? list.children.length : 0;
    moves.forEach((choice, n) => {
      const row = this.rows.get(choice.move) ?? this.newRow(choice);
      this.fillRow(find("button", HTMLElement, row), choice, measure);
      const there = list.children.item(start + n);
      if (there !== row) list.insertBefore(row, there);
    });
    while (list.children.length > start + moves.length) list.lastElementChild?.remove();
  }

  /** @param {Api["CandidateView"]} choice */
  newRow(choice) {
    const preview = () => this.preview(choice);
    const choose = () => {
      if (!choice.placed.length) return reportErrors(() => this.state.tryMove(choice.move));
      this.boardInput.change(() => this.boardInput.hand.lay(toPlacedTiles(choice.placed)));
      this.boardInput.board.focus();
      this.boardInput.board.grid.scrollIntoView({ block: "nearest" });
    };
    const events = { onpointerenter: preview, onfocus: preview, onblur: () => this.preview(null) };
    const row = h("li", {}, h("button", { class: "choice", onclick: choose, ...events }));
    this.rows.set(choice.move, row);
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {Api["CandidateView"]} choice
   * @param {Measure} measure
   */
  fillRow(row, choice, measure) {
    const { win, equity, interval, line, proven } = choice;
    const values = { Equity: equity.toFixed(1), Win: percent(win ?? 0, 1), Gains: signed(equity) };
    const winBar = measure === "Win" && (row.querySelector(".bar") ?? bar(0));
    const isPlayed = choice.move === this.state.played?.move;
    const playedMark = isPlayed && h("span", { class: "played" }, " played");
    /** @param {string} text */
    const aloud = (text) => h("span", { class: "visually-hidden" }, text);
    for (const child of [...row.children]) if (child !== winBar) child.remove();
    row.prepend(
      h("b", {}, notation(choice.text), choice.phony && "*", playedMark),
      h("span", { class: "number" }, choice.score, aloud(" points")),
      h("span", { class: "leave" }, choice.leave && aloud("leaves "), choice.leave),
      h("b", { class: "number" }, aloud(`${measure} `), values[measure]),
    );
    if (winBar instanceof HTMLElement) {
      if (!winBar.parentNode) row.append(winBar);
      winBar.style.setProperty("--share", `${win}`);
      const width = interval ? interval[1] - interval[0] : 1;
      const certainty = proven ? "proven · " : width < 1 && `±${(50 * width).toFixed(1)}% · `;
      row.append(h("span", { class: "detail" }, certainty, `equity ${values.Equity}`));
    } else if (measure === "Gains") {
      const [own, other] = this.state.current.position.scores;
      const by = Math.abs(own - other + equity);
      const outcome = win === 1 ? `Wins by ${by}` : win ? "Ties" : `Loses by ${by}`;
      const replies = line.map(({ text, score }) => `${text} ${score}`).join(", ");
      const text = `${outcome}, ${proven ? "proven" : "estimated"}${replies ? `: ${replies}` : "."}`;
      row.append(h("span", { class: "line" }, text));
    }
  }
}
