/** The buttons and keys with which a player takes a turn. */

import { chooseChallenged, chooseExchange } from "/static/core/board/move-dialogs.js";
import { listenForKeys } from "/static/core/board/keyboard.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { normalizeTypedMove } from "/static/core/board/tiles.js";
import { guestApi, requestId, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { button, byId } from "/static/core/dom.js";
import { onSubmit } from "/static/core/forms.js";
import { clearToast, reportErrors, toast, whileBusy } from "/static/core/notices.js";
import { sentence } from "/static/core/format.js";
import { retryUntilAnswered } from "/static/core/connection.js";
import { mustAccept } from "./status.js";

const HINTS = 5;

export class TurnControls {
  sending = false;
  /** @type {{ version: number, moves: Api["CandidateView"][], shown: number } | undefined} */
  hints;

  /**
   * @param {import("/static/core/board/board-input.js").BoardInput} boardInput
   * @param {Api["GameView"]} game
   * @param {(game: Api["GameView"]) => void} show
   */
  constructor(boardInput, game, show) {
    this.boardInput = boardInput;
    this.game = game;
    this.show = show;
    this.isAgainstRobots = game.players.filter(({ kind }) => kind !== "robot").length < 2;
    const clicks = {
      play: () => this.play(),
      pass: () => this.pass(),
      challenge: () => this.challenge(),
      exchange: () => this.exchange(false),
      hint: () => whileBusy(byId("hint"), () => this.hint()),
      resign: () => this.resign(),
      pause: () => this.submit({ action: "pause" }),
      agree: () => this.submit({ action: "agree" }),
    };
    for (const [id, work] of Object.entries(clicks)) byId(id).addEventListener("click", work);
    /** @param {string} id */
    const press = (id) => () => button(id).click();
    listenForKeys(boardInput, () => this.play(), {
      2: press("pass"),
      3: press("challenge"),
      4: press("exchange"),
      $: () => button("exchange").disabled || this.exchange(true),
    });
    onSubmit("typed-move", async ({ move }, form) => {
      const notation = normalizeTypedMove(move, boardInput.tiles);
      if (await this.submit({ action: "move", move: notation })) form.reset();
    });
  }

  get isYourTurn() {
    const { game } = this;
    const isAwaited = game.awaiting_acceptance ? mustAccept(game) : game.on_turn === game.you;
    return game.live && !game.paused && isAwaited;
  }

  /** Enables the buttons that can be used now, and hides those that this game lacks. */
  refresh() {
    const { game, boardInput } = this;
    const ready = this.isYourTurn && !this.sending;
    const wentOut = this.isYourTurn && game.awaiting_acceptance;
    const { play } = boardInput;
    byId("controls").hidden = byId("player-tools").hidden =
      !game.live || game.players[game.you ?? 0].left;
    button("play").disabled = !ready || !(wentOut || boardInput.hand.placed.length);
    const playLabel = play.fault === undefined ? `Play for ${play.score}` : "Play";
    button("play").textContent = wentOut ? "Accept" : playLabel;
    button("pass").disabled = !ready || wentOut;
    button("exchange").disabled = !ready || wentOut || game.bag < game.rules.exchange_minimum;
    button("challenge").disabled = this.sending || game.paused || !game.challengeable.length;
    byId("challenge").hidden = game.rules.challenge === "void";
    byId("pause").hidden = !(game.rules.minutes || game.rules.days) || game.paused;
    byId("agree").hidden = this.isAgainstRobots;
    byId("analyse").hidden = !this.isAgainstRobots || game.rated || !game.cgp;
    byId("hint").hidden = byId("analyse").hidden || !byId("challenge").hidden; // they share a place
    button("hint").disabled = !ready || wentOut;
    const analysis = withQuery("/analysis/position", { cgp: game.cgp, game: game.id });
    byId("analyse").setAttribute("href", analysis);
  }

  /** @param {Api["GameActionRequest"]} action */
  async submit(action) {
    if (this.sending) return false;
    this.sending = true;
    clearToast();
    this.refresh();
    const { id, version } = this.game;
    const body = { version, ...action, request_id: requestId() };
    /** @param {AbortSignal} signal */
    const post = (signal) => guestApi.post("/games/{game}/actions", { game: id }, body, signal);
    try {
      return await reportErrors(async () => this.show(await retryUntilAnswered(post)));
    } finally {
      this.sending = false;
      this.refresh();
    }
  }

  play() {
    const { play } = this.boardInput;
    if (this.game.paused) toast("The game is paused.");
    else if (!this.isYourTurn) toast("It is not your turn. Your tiles will wait there.");
    else if (this.game.awaiting_acceptance) this.submit({ action: "accept" });
    else if (play.fault !== undefined) toast(sentence(play.fault));
    else this.submit({ action: "move", move: play.move });
  }

  /** Lays out the best play without making it, and at each further press the next best. */
  async hint() {
    const { boardInput } = this;
    const { id, cgp, version } = this.game;
    if (this.hints?.version !== version) {
      const at = { game: id, cgp };
      const { moves } = await guestApi.post("/analysis/moves", {}, { at, count: HINTS });
      this.hints = { version, moves, shown: 0 };
    }
    if (version !== this.game.version) return;
    const { text, score, placed } = this.hints.moves[this.hints.shown++ % this.hints.moves.length];
    boardInput.change(() => boardInput.hand.lay(toPlacedTiles(placed)));
    const words = boardInput.play.fault === undefined && boardInput.play.words.join(", ");
    toast(placed.length ? `Try ${words} for ${score}.` : `You could ${text}.`);
  }

  async pass() {
    const { version } = this.game;
    if (await confirmDialog("Pass?", "You score nothing, and keep your tiles.", "Pass"))
      this.submit({ action: "move", move: "-", version });
  }

  /** @param {boolean} everything */
  async exchange(everything) {
    const { tiles, hand } = this.boardInput;
    const { version } = this.game;
    const move = await chooseExchange(tiles, hand.rack, everything);
    if (!move) return;
    this.boardInput.change(() => hand.recall());
    this.submit({ action: "move", move, version });
  }

  async challenge() {
    const { challengeable, rules, version } = this.game;
    const words = await chooseChallenged(challengeable, rules.in_words[0][1]);
    if (words.length) this.submit({ action: "challenge", words, version });
  }

  async resign() {
    const goesOn = this.game.players.filter(({ left }) => !left).length > 2;
    const text = `You lose the game, whatever the score.${goesOn ? " The others play on." : ""}`;
    if (await confirmDialog("Resign?", text, "Resign")) this.submit({ action: "resign" });
  }
}
