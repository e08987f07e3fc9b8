/** The engine's panel: every move, or a search whose bars fill in as it runs. */

import { notation } from "/static/core/board/panels.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { subtractTiles } from "/static/core/board/tiles.js";
import { guestApi, send } from "/static/core/api.js";
import { button, byId, fill, find, h } from "/static/core/dom.js";
import { reportErrors, speak } from "/static/core/notices.js";
import { bar } from "/static/core/tables.js";
import { pluralize, percent, signed } from "/static/core/format.js";

const PAGE = 100;
const RACK_SIZE = 7;

export class EnginePanel {
  listing = false;
  asking = new AbortController();
  searching = false;
  /** @type {Map<string, HTMLElement>} */
  rows = new Map();

  /**
   * @param {import("./state.js").AnalysisState} study
   * @param {import("/static/core/board/board-input.js").BoardInput} boardInput
   * @param {(move: Api["MoveView"] | null) => void} glimpse
   */
  constructor(study, boardInput, glimpse) {
    this.study = study;
    this.boardInput = boardInput;
    this.glimpse = glimpse;
    this.order = find("#order", HTMLSelectElement);
    button("list").addEventListener("click", () => this.toggleList());
    button("search").addEventListener("click", () =>
      this.searching ? this.stop() : this.search(),
    );
    this.order.addEventListener("change", () => this.reset());
    byId("choices").addEventListener("pointerleave", () => glimpse(null));
  }

  toggleList() {
    this.listing = !this.listing;
    this.reset();
  }

  /** For another position. */
  reset() {
    const { racks, bag } = this.study.here.position;
    const known = racks[0].length > 0;
    this.stop();
    this.rows.clear();
    button("list").ariaPressed = `${this.listing}`;
    button("list").disabled = button("search").disabled = !known;
    button("search").hidden = racks.length > 2;
    this.order.hidden = !this.listing;
    fill(byId("choices"));
    const verb = bag ? "search for the best chance of winning" : "solve the endgame";
    this.tell(
      known
        ? racks.length > 2
          ? "List the moves. Searches are for two players."
          : `List the moves, or ${verb}. Tiles that you put on the board join the search.`
        : "This rack is not known. Give one under “Other…”.",
    );
    if (known && this.listing && !byId("engine").hidden) this.list(0);
  }

  stop() {
    this.asking.abort();
    this.asking = new AbortController();
    this.searching = false;
    const { bag, racks } = this.study.here.position;
    const solvable = !bag || (bag <= RACK_SIZE && racks[0].length === RACK_SIZE);
    button("search").textContent = solvable ? "Solve" : "Simulate";
  }

  /** @param {string} text */
  tell(text) {
    byId("engine-summary").textContent = text;
  }

  /** @param {number} offset */
  list(offset) {
    const asked = { at: this.study.spot, sort: this.order.value, offset, count: PAGE };
    this.tell("Finding the moves…");
    reportErrors(async () => {
      /** @type {Api["MoveList"]} */
      const { moves, total } = await send("POST", "/analysis/moves", asked, this.asking.signal);
      this.tell(`${pluralize(total, "move")}. Choose one to try it.`);
      this.show(moves, "Equity", offset > 0);
      const onclick = (/** @type {Event & { target: HTMLElement }} */ { target }) => (
        target.remove(),
        this.list(offset + PAGE)
      );
      if (offset + PAGE < total)
        byId("choices").append(h("button", { class: "button quiet little", onclick }, "Show more"));
    }, byId("engine-summary"));
  }

  async search() {
    const { play } = this.boardInput;
    const { played, here, spot } = this.study;
    const wasPossible =
      played?.kind === "play" &&
      !subtractTiles(
        played.placed.map(([, , tile]) => this.boardInput.tiles.onRack(tile)),
        here.position.racks[0],
      ).length;
    const add = [
      play.fault === undefined && play.move,
      (wasPossible || played?.kind === "pass" || /^-\D/.test(played?.move ?? "")) && played?.move,
    ].flatMap((move) => move || []);
    const seconds = Number(find("#seconds", HTMLSelectElement).value);
    this.listing = false;
    this.reset();
    const { signal } = this.asking;
    this.searching = true;
    button("search").textContent = "Stop";
    this.tell("Starting…");
    const began = performance.now();
    await reportErrors(async () => {
      for await (const line of guestApi.stream(
        "/analysis/search/live",
        {},
        { at: spot, seconds, add },
        signal,
      )) {
        const found = /** @type {Api["EngineSearchResult"]} */ (line);
        const taken = found.done ? found.seconds : (performance.now() - began) / 1000;
        this.tell(`${taken.toFixed(1)} s. ${found.summary}`);
        this.show(found.moves, found.kind === "endgame" ? "Gains" : "Win", false);
        if (found.done && found.moves.length) speak(`The best move is ${found.moves[0].text}`);
      }
    }, byId("engine-summary"));
    if (!signal.aborted) this.stop();
  }

  /**
   * Rows are kept from one result to the next, so that their bars slide and focus stays.
   * @param {Api["CandidateView"][]} moves
   * @param {"Equity" | "Win" | "Gains"} measure
   * @param {boolean} more
   */
  show(moves, measure, more) {
    const place = byId("choices");
    if (!place.firstChild && moves.length) {
      const names = ["Move", "Pts", "Leave", measure].map((name, n) =>
        h("span", { class: n % 2 && "number" }, name),
      );
      place.append(
        h("div", { class: "choice heading", "aria-hidden": "true" }, names),
        h("ol", { class: "choices", translate: "no" }),
      );
    }
    const list = place.querySelector("ol");
    const start = more ? (list?.children.length ?? 0) : 0;
    moves.forEach((choice, n) => {
      const row = this.rows.get(choice.move) ?? this.newRow(choice);
      this.fillRow(find("button", HTMLElement, row), choice, measure);
      if (list?.children[start + n] !== row)
        list?.insertBefore(row, list.children[start + n] ?? null);
    });
    while (list && list.children.length > start + moves.length) list.lastElementChild?.remove();
  }

  /** @param {Api["CandidateView"]} choice */
  newRow(choice) {
    const glimpse = () => this.glimpse(choice);
    const choose = () => {
      if (!choice.placed.length) return reportErrors(() => this.study.try(choice.move));
      this.boardInput.change(() => this.boardInput.hand.lay(toPlacedTiles(choice.placed)));
      this.boardInput.board.grid.focus({ preventScroll: true });
      this.boardInput.board.grid.scrollIntoView({ block: "nearest" });
    };
    const row = h(
      "li",
      {},
      h("button", {
        class: "choice",
        onpointerenter: glimpse,
        onfocus: glimpse,
        onblur: () => this.glimpse(null),
        onclick: choose,
      }),
    );
    this.rows.set(choice.move, row);
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {Api["CandidateView"]} choice
   * @param {"Equity" | "Win" | "Gains"} measure
   */
  fillRow(row, choice, measure) {
    const { win, equity, interval, line, proven } = choice;
    const value = { Equity: equity.toFixed(1), Win: percent(win ?? 0, 1), Gains: signed(equity) }[
      measure
    ];
    const margin =
      interval &&
      interval[1] - interval[0] < 1 &&
      `±${(50 * (interval[1] - interval[0])).toFixed(1)}`;
    const [own, other] = this.study.here.position.scores;
    const by = Math.abs(own - other + equity);
    const result = `${win === 1 ? `Wins by ${by}` : win ? "Ties" : `Loses by ${by}`}, ${proven ? "proven" : "estimated"}`;
    const chance = measure === "Win" && (row.querySelector(".bar") ?? bar(0));
    const isPlayed = choice.move === this.study.played?.move;
    /** @param {string} text */
    const aloud = (text) => h("span", { class: "visually-hidden" }, text);
    const kept = chance ? [...row.children].filter((child) => child !== chance) : [...row.children];
    kept.forEach((child) => child.remove());
    row.prepend(
      h(
        "b",
        {},
        notation(choice.text),
        choice.phony && "*",
        isPlayed && h("span", { class: "played" }, " played"),
      ),
      h("span", { class: "number" }, choice.score, aloud(" points")),
      h("span", { class: "leave" }, choice.leave && aloud("leaves "), choice.leave),
      h("b", { class: "number" }, aloud(`${measure} `), value),
    );
    if (chance instanceof HTMLElement) {
      if (!chance.parentNode) row.append(chance);
      chance.style.setProperty("--share", `${win}`);
      row.append(
        h(
          "span",
          { class: "detail" },
          [proven ? "proven" : margin && `${margin}%`, `equity ${equity.toFixed(1)}`]
            .filter(Boolean)
            .join(" · "),
        ),
      );
    } else if (measure === "Gains") {
      row.append(
        h(
          "span",
          { class: "line" },
          `${result}${line.length ? ": " : "."}`,
          line.map((one) => `${one.text} ${one.score}`).join(", "),
        ),
      );
    }
  }
}
