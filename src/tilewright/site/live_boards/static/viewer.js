/** Shows a live board, on the site or in a published site, and steps through its moves. */

import { Board } from "/static/core/board/board.js";
import { showScoreSheet, showUnseen } from "/static/core/board/panels.js";
import { sceneAfter } from "/static/core/board/replay.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { Tiles } from "/static/core/board/tiles.js";
import { all, badge, button, byId, fill, fillIfChanged, h } from "/static/core/dom.js";
import {
  describeAdvice,
  describePlace,
  formatDelay,
  judgeLastMove,
  lastMove,
  playerCard,
  rackOfTiles,
  winChanceBar,
} from "./parts.js";

export class LiveViewer {
  /** @type {number | null} The turn that is shown, with 0 for the start. Null follows the game. */
  turn = null;
  /** @type {Api["CandidateView"] | undefined} The engine's move that is laid on the board. */
  suggestion;

  /**
   * @param {Api["LiveBoardView"]} view
   * @param {string} folder Where the players' photographs are.
   */
  constructor(view, folder) {
    this.view = view;
    this.folder = folder;
    this.board = this.createBoard();
    const steps = {
      first: () => this.goTo(0),
      back: () => this.goTo((this.turn ?? this.turns) - 1),
      forward: () => this.goTo((this.turn ?? this.turns) + 1),
      last: () => this.goTo(null),
    };
    for (const [id, work] of Object.entries(steps)) byId(id).addEventListener("click", work);
    const { first, back, forward, last } = steps;
    /** @type {Record<string, () => void>} */
    const keys = { Home: first, ArrowLeft: back, ArrowRight: forward, End: last };
    addEventListener("keydown", (event) => {
      if (!(event.key in keys) || event.defaultPrevented || event.altKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    byId("sheet").addEventListener("click", (event) => {
      const entry = event.target instanceof Element && event.target.closest("a");
      if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.goTo(Number(entry.dataset.turn));
      this.board.grid.scrollIntoView({ block: "nearest" });
    });
    byId("controls").hidden = false;
    const linked = new URLSearchParams(location.search).get("turn");
    this.goTo(linked && /^\d+$/.test(linked) ? Number(linked) : null);
  }

  get turns() {
    return this.view.sheet.findLast((line) => line.turn)?.turn ?? 0;
  }

  createBoard() {
    const board = new Board(byId("board"), new Tiles(this.view.rules));
    board.arrowKeysMove = () => board.grid.matches(":focus-visible");
    return board;
  }

  /** @param {Api["LiveBoardView"]} view */
  show(view) {
    const before = this.view;
    this.view = view;
    if (JSON.stringify(view.rules) !== JSON.stringify(before.rules))
      this.board = this.createBoard();
    if (view.cgp !== before.cgp) this.suggestion = undefined;
    this.goTo(view.id === before.id ? this.turn : null);
  }

  /** @param {number | null} turn */
  goTo(turn) {
    // The last turn of a game in play is the present. That of a finished game still has its rack.
    const latest = this.turns - Number(this.view.state !== "over");
    this.turn = turn === null || turn > latest ? null : Math.max(turn, 0);
    const address = new URL(location.href);
    address.search = this.turn === null ? "" : `turn=${this.turn}`;
    if (address.href !== location.href) history.replaceState(null, "", address);
    this.drawHeading();
    this.drawGame();
    this.drawSheet();
  }

  drawHeading() {
    const { players, state, delay, division, round_name: round, board_number: number } = this.view;
    const { event, word_list: list, analysed_with: standIn, version } = this.view;
    const names = players.map(({ name }) => name).join(" v ");
    document.title = `${names} · ${event}`;
    fill(byId("game-title"), names);
    fill(byId("about"), `${describePlace(division, round, number)} · word list: ${list}`);
    const playing = delay ? `Live, ${formatDelay(delay)} behind` : "Live";
    const label = { waiting: "Not started", playing, over: "Finished" }[state];
    const isSecret = version !== null && state !== "over";
    fill(
      byId("state"),
      badge(label, state === "playing" ? "accent" : ""),
      isSecret && badge("For commentators only", "caution"),
    );
    fill(byId("stand-in"), standIn && `This site lacks ${list}, so the engine uses ${standIn}.`);
  }

  drawGame() {
    const { view, turn, board } = this;
    const next = view.sheet.findIndex((line) => turn !== null && line.turn === turn + 1);
    const lines = next < 0 ? view.sheet : view.sheet.slice(0, next);
    const made = lines.findLast((line) => line.turn);
    const scene = sceneAfter(view.rules, lines);
    const isNow = turn === null;
    board.show({ ...scene, ghosts: toPlacedTiles((isNow && this.suggestion?.placed) || []) });
    const seats = view.players.map((player, seat) => ({
      player,
      score: lines.findLast((line) => line.seat === seat)?.total ?? 0,
      isOnTurn: isNow ? seat === view.on_turn : seat === made?.seat,
      rack: isNow ? player.rack : seat === made?.seat ? made.rack : player.rack && [],
    }));
    fillIfChanged(byId("seats"), seats, () =>
      seats.map(({ player, score, isOnTurn, rack }) =>
        h(
          "div",
          { class: "card compact stack tight" },
          playerCard(player, score, isOnTurn, this.folder),
          rack && rackOfTiles(board.tiles, rack),
        ),
      ),
    );
    fill(byId("win"), isNow && winChanceBar(view.players));
    const status = lastMove(view, lines) ?? h("p", { class: "muted" }, this.describeStart());
    status.append((isNow && judgeLastMove(view)) || "");
    fillIfChanged(byId("status"), status.outerHTML, () => status);
    const offBoard = board.tiles.without(scene.board.flat().filter(Boolean));
    const bag = isNow ? view.bag : Math.max(offBoard.length - 14, 0);
    showUnseen(board.tiles, isNow ? view.unseen : offBoard, bag);
    byId("unseen").hidden = isNow && !view.unseen.length;
    this.drawAdvice(isNow ? view.best_moves : []);
  }

  describeStart() {
    const { state, delay } = this.view;
    if (state === "waiting") return "Nobody is entering this game’s moves yet.";
    const isHeldBack = delay > 0 && !this.turns;
    return isHeldBack ? `Each move appears after ${formatDelay(delay)}.` : "The start of the game.";
  }

  /** @param {Api["CandidateView"][]} moves */
  drawAdvice(moves) {
    byId("advice").hidden = !moves.length;
    fillIfChanged(byId("best-moves"), [moves, this.suggestion?.move], () =>
      moves.map((move, n) => {
        const isShown = move.move === this.suggestion?.move;
        const onclick = () => ((this.suggestion = isShown ? undefined : move), this.drawGame());
        const attributes = { id: `advice-${n}`, "aria-pressed": `${isShown}`, onclick };
        return h("button", attributes, describeAdvice(move));
      }),
    );
  }

  drawSheet() {
    const { players, sheet, state } = this.view;
    const names = players.map(({ name }) => name);
    const shown = `${this.turn ?? this.turns}`;
    showScoreSheet(names, sheet, { link: (turn) => `?turn=${turn}${location.hash}` });
    for (const entry of all("#sheet a")) {
      entry.ariaCurrent = entry.dataset.turn === shown ? "true" : null;
      if (entry.ariaCurrent)
        byId("sheet").scrollTop = entry.offsetTop - byId("sheet").clientHeight / 2 + 20;
    }
    button("first").disabled = button("back").disabled = shown === "0";
    button("forward").disabled = button("last").disabled = this.turn === null;
    fill(byId("last"), state === "over" ? "End" : "Now");
    byId("gcg").hidden = state !== "over";
  }
}
