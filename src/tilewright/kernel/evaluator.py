"""Forecasts the rest of a game after a move, by the network or else by the win model.

All of it is in integers, so that every machine chooses the same move.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, int32_t, int64_t, uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.evaluator_model import CERTAIN, Evaluator, Forecast
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit
from cython.cimports.tilewright.kernel.model import PLAY, POINT, RACK, Equipment
from cython.cimports.tilewright.kernel.movegen import MoveGenTables, read_move
from cython.cimports.tilewright.kernel.network import keep_lines, run_network
from cython.cimports.tilewright.kernel.network_model import (
    MEAN_OUTPUT,
    MEAN_UNIT,
    OFFSET_OUTPUTS,
    OUTPUT_BITS,
    PARTS,
    SCALE_OUTPUTS,
    SHARE_OUTPUTS,
    TURN_VALUE,
    AfterMove,
    MadeMove,
    NetworkState,
    bag_after_draw,
    usual_mean,
    usual_scale,
)
from cython.cimports.tilewright.kernel.span_model import DOWN, SpanBoard
from cython.cimports.tilewright.kernel.static_game import record_leave_value
from cython.cimports.tilewright.kernel.thread_state import StaticGame

from tilewright.kernel.records import EvaluatorWeights

FRACTION_BITS = declare(cython.const[cython.int], 24)
TYPICAL_LEAVE = declare(cython.const[cython.int], 3)  # the points that players keep, on average
MAX_EXPONENT = declare(cython.const[cython.int], 16)


@cython.cclass
class EvaluatorWorkspace:
    """Owns the memory of one thread's evaluator."""

    def __init__(self, tables: MoveGenTables, weights: EvaluatorWeights) -> None:
        wins: cython.const[int64_t][::1] = weights.wins
        self.evaluator.equipment, self.evaluator.wins = address(tables.equipment), address(wins[0])
        self.buffers = [tables, weights]
        if weights.network is not None:
            network: cython.const[int16_t][::1] = weights.network
            memory = bytearray(sizeof(NetworkState))
            self.buffers.append(memory)
            self.evaluator.network = cast(pointer[NetworkState], cast(cython.p_char, memory))
            self.evaluator.network.weights = address(network[0])


def read_last_move(made: pointer[MadeMove], last: object) -> cython.void:
    """Read a `LastMove`, or None if it is not known."""
    memset(made, 0, sizeof(MadeMove))
    if last is not None:
        read_move(address(made.move), last.move)
        made.move_known, made.placed = True, last.placed
        made.lane = DOWN + made.move.column if made.move.down else made.move.row


def describe_move(
    made: pointer[MadeMove],
    game: pointer[StaticGame],
    board: pointer[cython.const[SpanBoard]],
) -> cython.void:
    """Describe `game.move`, which is not yet made. Only the network needs a `board`."""
    move, seat = address(game.move), game.seat
    made.move, made.move_known, made.leave_known = move[0], True, True
    kept: cython.int = 0
    at: cython.int
    for at in range(game.sizes[seat]):
        made.leave[kept] = game.racks[seat][at]
        kept += ~move.subrack >> at & 1
    record_leave_value(game)
    made.leave_size, made.leave_value, made.placed = kept, game.leave_value[seat], 0
    if move.kind == PLAY and board:
        made.lane = DOWN + move.column if move.down else move.row
        first: cython.int = move.row if move.down else move.column
        empty: uint32_t = ~board.lines[made.lane].occupied >> first << first
        _placed: cython.int
        for _placed in range(move.count):
            made.placed |= 1 << lowest_bit(empty)
            empty &= empty - 1


def count_unseen(after: pointer[AfterMove], game: pointer[cython.const[StaticGame]]) -> cython.void:
    """Count the bag, and the tiles that the player on turn cannot see."""
    memset(after.unseen, 0, sizeof(after.unseen))
    at: cython.int
    for at in range(game.front, game.back):
        after.unseen[game.bag[at]] += 1
    for at in range(game.sizes[1 - game.seat]):
        after.unseen[game.racks[1 - game.seat][at]] += 1
    after.bag, after.hidden, after.stalls = game.back - game.front, 0, False


def prepare_evaluator(
    evaluator: pointer[Evaluator],
    board: pointer[cython.const[SpanBoard]],
    after: pointer[cython.const[AfterMove]],
) -> cython.void:
    """Get ready to evaluate several moves from one board. `after.own` is not read."""
    if evaluator.network:
        keep_lines(evaluator.network, evaluator.equipment, board, after)


def evaluate(
    forecast: pointer[Forecast],
    evaluator: pointer[Evaluator],
    board: pointer[cython.const[SpanBoard]],
    after: pointer[cython.const[AfterMove]],
    prepared: cython.bint,
) -> cython.void:
    """Forecast for the player who has just moved."""
    bag: cython.int = bag_after_draw(after)
    forecast.is_over = False
    if after.stalls or not after.bag:
        _forecast_by_tile_points(forecast, evaluator, after)
    elif evaluator.network and after.own.leave_size < RACK:  # it has hardly ever seen a pass
        run_network(evaluator.network, evaluator.equipment, board, after, prepared)
        _read_outputs(forecast, evaluator.network.outputs, usual_mean(after), usual_scale(bag))
    else:
        other: cython.int = after.other.leave_value if after.other.leave_known else 0
        forecast_by_win_model(forecast, evaluator, bag, after.own.leave_value, other)
        if not after.other.leave_known:
            forecast.intercepts[0] -= evaluator.wins[4 * bag + 2] * TYPICAL_LEAVE


def forecast_by_win_model(
    forecast: pointer[Forecast],
    evaluator: pointer[cython.const[Evaluator]],
    bag: cython.int,
    own: cython.int,
    other: cython.int,
) -> cython.void:
    """Forecast for the player who has just drawn, from the values of the two players' leaves."""
    weights = evaluator.wins + 4 * bag
    forecast.parts, forecast.shares[0], forecast.slopes[0] = 1, CERTAIN, weights[1]
    forecast.intercepts[0] = -weights[0] - (weights[2] * other + weights[3] * own) // POINT
    forecast.mean = own - other - POINT * TURN_VALUE


def move_value(forecast: pointer[cython.const[Forecast]], score: cython.int) -> cython.int:
    """Return a move's equity. Like static equity, it leaves out that the opponent moves next."""
    return POINT * (score if forecast.is_over else score + TURN_VALUE) + forecast.mean


def value_of_leave(
    equipment: pointer[cython.const[Equipment]],
    leaves: pointer[cython.const[int16_t]],
    made: pointer[cython.const[MadeMove]],
) -> cython.int:
    """Look up a leave. No table has a full rack, so that is valued from its leaves of six."""
    is_full: cython.bint = made.leave_size == RACK
    total: cython.int = 0
    dropped: cython.int
    at: cython.int
    for dropped in range(0 if is_full else RACK - 1, RACK):
        rank: uint32_t = 0
        for at in range(min(made.leave_size, RACK - 1)):
            rank += equipment.rank_step[made.leave[at if at < dropped else at + 1]][at]
        total += leaves[rank]
    return total // (RACK - 1) if is_full else total


def win_chance(forecast: pointer[cython.const[Forecast]], lead: cython.int) -> cython.int:
    total: int64_t = 0
    part: cython.int
    for part in range(forecast.parts):
        odds_against = _exp(-forecast.slopes[part] * lead - forecast.intercepts[part])
        total += (cast(int64_t, forecast.shares[part]) << 32) // (
            odds_against + (1 << FRACTION_BITS)
        )
    return total >> 32 - FRACTION_BITS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forecast_by_tile_points(
    forecast: pointer[Forecast],
    evaluator: pointer[Evaluator],
    after: pointer[cython.const[AfterMove]],
) -> cython.void:
    """Forecast after a move that ends the game, or that is made with the bag empty."""
    points = evaluator.equipment.points
    own: cython.int = 0
    unseen: cython.int = 0
    count: cython.int = 0
    at: cython.int
    for at in range(after.own.leave_size):
        own += POINT * points[after.own.leave[at]]
    for at in range(evaluator.equipment.kinds):
        unseen += POINT * points[at] * after.unseen[at]
        count += after.unseen[at]
    # A tile that is not known counts for the average of the unseen ones.
    own += unseen * (after.hidden + (after.own.move.count if after.bag else 0)) // max(count, 1)
    unseen = unseen * (count - after.bag - after.hidden) // max(count, 1)
    if not after.stalls and after.own.leave_size + after.hidden:
        forecast_by_win_model(forecast, evaluator, 0, -own, -unseen)
        return
    forecast.is_over, forecast.parts, forecast.shares[0] = True, 1, CERTAIN
    forecast.mean = unseen - own if after.stalls else 2 * unseen
    forecast.slopes[0] = (1 << FRACTION_BITS) // 3 if after.bag else MAX_EXPONENT << FRACTION_BITS
    forecast.intercepts[0] = forecast.slopes[0] * forecast.mean // POINT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read_outputs(
    forecast: pointer[Forecast], outputs: pointer[int32_t], mean: cython.int, scale: cython.int
) -> cython.void:
    """Turn the network's outputs into a forecast, as `network_loss.py` does in floats."""
    unit: int64_t = 1 << OUTPUT_BITS
    widen: int64_t = 1 << FRACTION_BITS - OUTPUT_BITS
    forecast.parts = PARTS
    forecast.mean = mean + cast(int64_t, outputs[MEAN_OUTPUT]) * MEAN_UNIT * POINT // unit
    odds, offsets = declare(int64_t[PARTS]), declare(int64_t[PARTS])
    total: int64_t = 0
    centre: int64_t = 0
    part: cython.int
    for part in range(PARTS):
        odds[part] = _exp(outputs[SHARE_OUTPUTS + part] * widen)
        total += odds[part]
    for part in range(PARTS):
        forecast.shares[part] = odds[part] * CERTAIN // total
        offsets[part] = (outputs[OFFSET_OUTPUTS + part] + (part - 1) * unit) * scale // unit
        centre += forecast.shares[part] * offsets[part]
    for part in range(PARTS):
        steepness = _exp(min(-widen * outputs[SCALE_OUTPUTS + part], 4 << FRACTION_BITS))
        forecast.slopes[part] = steepness * POINT // scale
        location: int64_t = forecast.mean + offsets[part] - centre // CERTAIN
        forecast.intercepts[part] = steepness * location // scale


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _exp(power: int64_t) -> int64_t:
    """Raise e to a power, to within one part in 100,000. Both have 24 bits after the point."""
    limit: int64_t = MAX_EXPONENT << FRACTION_BITS
    # Work in base 2, and add 24 to the exponent so that it is never negative.
    binary: int64_t = (min(max(power, -limit), limit) * 24204406 + (limit * 3 // 2 << 24)) >> 24
    fraction: int64_t = binary & (1 << FRACTION_BITS) - 1
    value: int64_t = 226839  # these five numbers are a polynomial fitted to 2 ** fraction
    value = 873051 + (value * fraction >> FRACTION_BITS)
    value = 4050469 + (value * fraction >> FRACTION_BITS)
    value = 11626727 + (value * fraction >> FRACTION_BITS)
    value = 16777258 + (value * fraction >> FRACTION_BITS)
    return value * (cast(int64_t, 1) << (binary >> FRACTION_BITS) >> 10) >> 14 | 1
