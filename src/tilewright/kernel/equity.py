"""Computes static equity: score plus leave, adjusted on the first turn and as the bag runs out."""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.intrinsics import count_bits, prefetch
from cython.cimports.tilewright.kernel.model import (
    EXCHANGE,
    LATE_GAME_BAG,
    LETTER,
    PASS,
    POINT,
    RACK,
    Move,
    TurnState,
)
from cython.cimports.tilewright.kernel.shortlist import offer

EXPOSED_VOWEL = declare(cython.const[cython.int], 35)
NOT_GOING_OUT = declare(cython.const[cython.int], 1000)
PASS_MARGIN = declare(cython.const[cython.int], 1000)
# The bonus in points for each number of tiles left in the bag after the draw, counting from -7.
# Each figure was fitted by self-play matches that varied it alone.
TIMING = declare(cython.int[20], [0, 0, 0, 0, 0, -2, -4, -2, 8, 3, 0, -2, -2] + [0] * 7)


def rank_subracks(turn: pointer[TurnState]) -> cython.void:
    """Compute the table index of each subset of the rack, and prefetch those table entries."""
    equipment = turn.equipment
    rank = address(turn.rank[0])
    place: cython.int
    subrack: cython.int
    rank[0] = 0
    for place in range(turn.size):
        step = address(equipment.rank_step[turn.rack[place]][0])
        for subrack in range(1 << place):
            rank[(1 << place) + subrack] = rank[subrack] + step[count_bits(subrack)]
    if equipment.has_spans:
        for subrack in range(1 << turn.size):
            prefetch(equipment.spans.completions + (rank[subrack] & equipment.spans.rank_mask))
    if turn.leaves and turn.bag:
        for subrack in range((1 << turn.size) - 1):
            prefetch(turn.leaves + rank[subrack])


def value_subracks(turn: pointer[TurnState]) -> cython.void:
    """Fill `turn.worth` with what playing each subset of the rack is worth beyond its score."""
    whole: cython.int = (1 << turn.size) - 1
    subrack: cython.int
    if not turn.leaves:
        memset(turn.worth, 0, sizeof(turn.worth))
    elif turn.bag:
        for subrack in range(1, whole + 1):
            turn.worth[subrack] = turn.leaves[turn.rank[whole - subrack]]
    else:
        _value_with_empty_bag(turn)
    best: cython.int = turn.worth[whole]
    for subrack in range(1, whole):
        best = max(best, turn.worth[subrack])
    if _timing_matters(turn):
        for subrack in range(1, whole + 1):
            turn.worth[subrack] += _timing(turn, subrack)
            best = max(best, turn.worth[subrack])
    turn.best_worth = best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _timing_matters(turn: pointer[TurnState]) -> cython.bint:
    return turn.leaves != cython.NULL and 0 < turn.bag < LATE_GAME_BAG


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _timing(turn: pointer[TurnState], subrack: cython.int) -> cython.int:
    return POINT * TIMING[turn.bag - count_bits(subrack) + RACK] if _timing_matters(turn) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _value_with_empty_bag(turn: pointer[TurnState]) -> cython.void:
    place: cython.int
    subrack: cython.int
    turn.worth[0] = -NOT_GOING_OUT
    for place in range(turn.size):
        turn.worth[0] -= 2 * POINT * turn.equipment.points[turn.rack[place]]
    for place in range(turn.size):
        relief: cython.int = 2 * POINT * turn.equipment.points[turn.rack[place]]
        for subrack in range(1 << place):
            turn.worth[(1 << place) + subrack] = turn.worth[subrack] + relief
    if turn.size:
        turn.worth[(1 << turn.size) - 1] = 2 * POINT * turn.others_points


def offer_play(turn: pointer[TurnState], play: pointer[Move]) -> cython.void:
    """Set a play's equity, and add the play to the turn's best moves if it is good enough."""
    if 0 < turn.size_limit <= play.count:
        return
    play.equity = play.score * POINT + turn.worth[play.subrack]
    if turn.opening and turn.leaves:
        play.equity -= EXPOSED_VOWEL * _premiums_beside_vowels(turn, play)
    offer(address(turn.shortlist), play)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _premiums_beside_vowels(turn: pointer[TurnState], play: pointer[Move]) -> cython.int:
    equipment = turn.equipment
    total: cython.int = 0
    place: cython.int
    side: cython.int
    for place in range(play.count):
        if not equipment.vowel[play.tiles[place] & LETTER]:
            continue
        for side in range(-1, 2, 2):
            row: cython.int = play.row + (place if play.down else side)
            column: cython.int = play.column + (side if play.down else place)
            if 0 <= row < equipment.rows and 0 <= column < equipment.columns:
                total += equipment.letter_premium[row][column] - 1
                total += max(equipment.word_premium[row][column] - 1, 0)
    return total


def offer_exchanges_and_pass(turn: pointer[TurnState]) -> cython.void:
    shortlist = address(turn.shortlist)
    if turn.best_worth < shortlist.floor:
        return
    move = declare(Move)
    subrack: cython.int
    place: cython.int
    repeats: cython.int = 0
    for place in range(1, turn.size):
        repeats |= (turn.rack[place] == turn.rack[place - 1]) << place
    worst: cython.int = 0
    for subrack in range(1, 1 << turn.size):
        leave: cython.int = turn.worth[subrack] - _timing(turn, subrack)
        worst = min(worst, leave, turn.worth[subrack])
        skips_a_twin: cython.bint = ((subrack & repeats) >> 1) & ~subrack
        if skips_a_twin or turn.bag < turn.equipment.exchange_minimum:
            continue
        if leave >= shortlist.floor and count_bits(subrack) <= turn.bag:
            memset(address(move), 0, sizeof(Move))
            move.kind, move.subrack, move.equity = EXCHANGE, subrack, leave
            for place in range(RACK):
                if subrack >> place & 1:
                    move.tiles[move.count] = turn.rack[place]
                    move.count += 1
            offer(shortlist, address(move))
    # No table values a leave of seven, and a pass improves no rack, so it ranks below all else.
    memset(address(move), 0, sizeof(Move))
    move.kind = PASS
    move.equity = worst - PASS_MARGIN if turn.bag or not turn.leaves else turn.worth[0]
    offer(shortlist, address(move))
