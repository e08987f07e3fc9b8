"""Computes the network's inputs that describe the tiles off the board, and the last move."""

import cython
from cython import address, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, uint32_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit
from cython.cimports.tilewright.kernel.model import DESIGNATED, EXCHANGE, POINT, RACK, Equipment
from cython.cimports.tilewright.kernel.network_model import (
    LETTERS,
    ONE,
    AfterMove,
    LeaveInputs,
    MadeMove,
    OpponentOdds,
    PositionInputs,
    bag_after_draw,
)


def find_opponent_odds(
    odds: pointer[OpponentOdds],
    equipment: pointer[cython.const[Equipment]],
    after: pointer[cython.const[AfterMove]],
) -> cython.void:
    """Work out the chances of the opponent's holding each tile. `after.own` is not read."""
    memset(odds, 0, sizeof(OpponentOdds))
    memcpy(odds.pool, after.unseen, LETTERS)
    kept: cython.int = after.other.leave_size if after.other.leave_known else 0
    at: cython.int
    for at in range(kept):
        odds.pool[after.other.leave[at]] -= 1
        odds.kept |= 1 << after.other.leave[at]
    for at in range(LETTERS):
        odds.pool_size += odds.pool[at]
    size: cython.int = odds.pool_size
    odds.drawn = min(RACK - kept, size)
    odds.rack_share = (odds.drawn << 16) // (RACK * max(size, 1))
    misses: uint32_t = 1 << 16
    for at in range(size):
        misses = misses * ((max(size - odds.drawn - at, 0) << 15) // (size - at)) >> 15
        odds.holds_any[at + 1] = ONE - (misses * ONE >> 16)
    bit: cython.int
    for at in range(equipment.kinds):
        odds.holds[at] = ONE if odds.kept >> at & 1 else odds.holds_any[odds.pool[at]]
        count: cython.int = min(odds.pool[at], 31)
        threat: cython.int = min(3 * odds.holds[at] * max(equipment.points[at] - 2, 0) // ONE, 31)
        for bit in range(5):
            odds.counts[bit] |= (count >> bit & 1) << at
            odds.threats[bit] |= (threat >> bit & 1) << at


def read_position(
    inputs: pointer[PositionInputs],
    equipment: pointer[cython.const[Equipment]],
    after: pointer[cython.const[AfterMove]],
    odds: pointer[cython.const[OpponentOdds]],
    playable: uint32_t,
) -> cython.void:
    """Fill in the inputs. `playable` is the set of tiles that make a play alone somewhere."""
    memset(inputs, 0, sizeof(PositionInputs))
    own, other = address(after.own), address(after.other)
    bag: cython.int = bag_after_draw(after)
    inputs.bag_size[min(bag, 15)] = ONE
    inputs.leave_size[own.leave_size] = ONE
    inputs.constant = ONE
    inputs.bag = ONE * bag // 40
    inputs.drawn = ONE * min(own.move.count, after.bag) // 4
    inputs.is_exchange = ONE * (own.move.kind == EXCHANGE)
    _read_leave(inputs.own_leave, address(inputs.own), equipment, own, odds)
    if other.leave_known:
        _read_leave(inputs.other_leave, address(inputs.other), equipment, other, odds)
        inputs.other_is_known = ONE
    at: cython.int
    if other.move_known:
        inputs.last_size[other.move.count] = ONE
        inputs.last_was_exchange = ONE * (other.move.kind == EXCHANGE)
        inputs.last_score = ONE * min(other.move.score, 120) // 40
        for at in range(other.move.count if other.placed else 0):
            tile: cython.int = other.move.tiles[at]
            inputs.last_played[tile if tile < DESIGNATED else 0] += ONE

    in_set: cython.int = 0
    for at in range(equipment.kinds):
        in_set += equipment.counts[at]
    per_pool_tile: cython.int = (8 * ONE << 8) // max(odds.pool_size, 1)
    per_set_tile: cython.int = (8 * ONE << 8) // in_set
    for at in range(equipment.kinds):
        surplus: cython.int = odds.pool[at] * per_pool_tile - equipment.counts[at] * per_set_tile
        inputs.pool_surplus[at] = surplus // 256
        inputs.vowel_surplus += surplus // 256 if equipment.vowel[at] else 0
        is_stuck: cython.bint = not playable >> at & 1
        inputs.own_stuck[at] = inputs.own_leave[at] if is_stuck else 0
        inputs.other_stuck[at] = odds.holds[at] if is_stuck else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read_leave(
    counts: pointer[int16_t],
    about: pointer[LeaveInputs],
    equipment: pointer[cython.const[Equipment]],
    made: pointer[cython.const[MadeMove]],
    odds: pointer[cython.const[OpponentOdds]],
) -> cython.void:
    """Count a leave's tiles, and give its value, its points, and how near it is to a word."""
    rank: uint32_t = 0
    points: cython.int = 0
    at: cython.int
    for at in range(made.leave_size):
        counts[made.leave[at]] += ONE
        rank += equipment.rank_step[made.leave[at]][at]
        points += equipment.points[made.leave[at]]
    completions: uint32_t = equipment.spans.completions[rank & equipment.spans.rank_mask]
    about.value = ONE * made.leave_value // (20 * POINT)
    about.points = ONE * points // 10
    about.is_word = ONE * (completions & 1)
    letters: uint32_t = completions & ~1
    completing: cython.int = odds.pool[0] if letters else 0
    while letters:
        completing += odds.pool[lowest_bit(letters)]
        letters &= letters - 1
    about.completion = ONE * completing // max(odds.pool_size, 1)
