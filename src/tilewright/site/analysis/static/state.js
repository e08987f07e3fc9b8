/** What the analysis board shows: a game's turn or a lone position, and any variation from it. */

import { guestApi } from "/static/core/api.js";

/**
 * @typedef {object} VariationStep
 * @property {Api["PositionView"]} position
 * @property {number} seat The player on turn in the position.
 * @property {Api["MoveView"] | null} move The move that led here. Null if only the rack changed.
 * @property {string[]} phonies
 */

export class AnalysisState {
  /** @type {VariationStep[]} */
  variation = [];
  /** @type {VariationStep[]} The steps that Back removed, which Forward restores. */
  undone = [];
  turn = 1;
  onChange = () => {};

  /**
   * @param {string | null} game The game whose rules and word list apply.
   * @param {Api["TurnView"][]} turns
   * @param {Api["GameRecordView"] | null} record Null for a lone position.
   */
  constructor(game, turns, record) {
    this.game = game;
    this.turns = turns;
    this.record = record;
    this.names =
      record?.about.players.map(({ name }) => name) ??
      turns[0].position.scores.map((_, seat) => `Player ${seat + 1}`);
  }

  /** @returns {Api["TurnView"]} */
  get current() {
    return this.variation.at(-1) ?? this.turns[this.turn - 1];
  }

  /** @returns {Api["PositionRef"]} How the API refers to the current position. */
  get ref() {
    const { game, turn, record, variation } = this;
    return record && !variation.length ? { game, turn } : { game, cgp: this.current.position.cgp };
  }

  /** The move that was made here in the game. A variation has none. */
  get played() {
    const sheet = this.variation.length ? undefined : this.record?.sheet;
    return sheet?.find((line) => line.turn === this.turn);
  }

  /** @param {number} turn */
  goTo(turn) {
    this.turn = Math.max(1, Math.min(Math.trunc(turn) || 1, this.turns.length));
    this.variation = [];
    this.undone = [];
    this.onChange();
  }

  back() {
    const step = this.variation.pop();
    if (!step) return this.goTo(this.turn - 1);
    this.undone.push(step);
    this.onChange();
  }

  forward() {
    const step = this.undone.pop();
    if (!step) return this.goTo(this.turn + 1);
    this.variation.push(step);
    this.onChange();
  }

  /** @param {string} move */
  async tryMove(move) {
    const { current: from, ref: at } = this;
    const { position, step, not_in_list } = await guestApi.post("/analysis/try", {}, { at, move });
    const seat = (from.seat + 1) % this.names.length;
    this.extendVariation(from, { position, seat, move: step, phonies: not_in_list });
  }

  /** @param {string} rack */
  async useRack(rack) {
    const from = this.current;
    const details = await guestApi.post("/analysis/position", {}, { ...this.ref, rack });
    const position = { ...details.position, latest: from.position.latest };
    this.extendVariation(from, { position, seat: from.seat, move: null, phonies: [] });
  }

  /**
   * Adds a step, unless the user left its starting position while the request was under way.
   * @param {Api["TurnView"]} from
   * @param {VariationStep} step
   */
  extendVariation(from, step) {
    if (from !== this.current) return;
    this.variation.push(step);
    this.undone = [];
    this.onChange();
  }
}
