/** Where the analysis board is: a turn of a game or a lone position, and any variation from it. */

import { send } from "/static/core/api.js";

/**
 * @typedef {object} Branch
 * @property {Api["PositionView"]} position
 * @property {number} seat Who is on turn in it.
 * @property {Api["MoveView"] | null} step The move that led to it, unless it is only another rack.
 * @property {string[]} phonies
 */

export class AnalysisState {
  /** @type {Branch[]} */
  variation = [];
  /** @type {Branch[]} What was stepped back over, for a step forward to find again. */
  undone = [];
  turn = 1;
  onChange = () => {};

  /**
   * @param {string | null} game Whose rules and word list hold.
   * @param {Api["TurnView"][]} turns
   * @param {Api["GameRecordView"] | null} record
   */
  constructor(game, turns, record) {
    this.game = game;
    this.turns = turns;
    this.record = record;
    this.names =
      record?.about.players.map(({ name }) => name) ??
      turns[0].position.scores.map((_, n) => `Player ${n + 1}`);
  }

  /** @returns {Api["TurnView"]} */
  get here() {
    return this.variation.at(-1) ?? this.turns[this.turn - 1];
  }

  /** @returns {Api["PositionRef"]} */
  get spot() {
    const inRecord = this.record && !this.variation.length;
    return {
      game: this.game,
      ...(inRecord ? { turn: this.turn } : { cgp: this.here.position.cgp }),
    };
  }

  /** What the game's player did here. */
  get played() {
    return this.variation.length
      ? undefined
      : this.record?.sheet.find((line) => line.turn === this.turn);
  }

  /** @param {number} turn */
  goTo(turn) {
    this.turn = Math.max(1, Math.min(Math.trunc(turn) || 1, this.turns.length));
    this.variation = [];
    this.undone = [];
    this.onChange();
  }

  back() {
    const left = this.variation.pop();
    if (!left) return this.goTo(this.turn - 1);
    this.undone.push(left);
    this.onChange();
  }

  forward() {
    const next = this.undone.pop();
    if (!next) return this.goTo(this.turn + 1);
    this.variation.push(next);
    this.onChange();
  }

  /** @param {string} move */
  async try(move) {
    const from = this.here;
    /** @type {Api["TryMoveResult"]} */
    const {
      position,
      step,
      not_in_list: phonies,
    } = await send("POST", "/analysis/try", { at: this.spot, move });
    this.branch(from, { position, step, phonies, seat: (from.seat + 1) % this.names.length });
  }

  /** @param {string} rack */
  async useRack(rack) {
    const from = this.here;
    /** @type {Api["PositionDetails"]} */
    const { position } = await send("POST", "/analysis/position", { ...this.spot, rack });
    this.branch(from, {
      position: { ...position, latest: from.position.latest },
      step: null,
      phonies: [],
      seat: from.seat,
    });
  }

  /**
   * @param {Api["TurnView"]} from If the board has left it meanwhile, the answer is dropped.
   * @param {Branch} to
   */
  branch(from, to) {
    if (from !== this.here) return;
    this.variation.push(to);
    this.undone = [];
    this.onChange();
  }
}
