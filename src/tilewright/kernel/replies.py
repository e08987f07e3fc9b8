"""Finds the opponent's best reply to every candidate of a simulation at once.

The opponent's best move on the present board is usually still there after a candidate. Then only a
play over a square that the candidate changed can beat it. Keeping a second and third reply, for
when the best is blocked, gains 3% at most.
"""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.tilewright.kernel.equity import offer_exchanges_and_pass, value_subracks
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit
from cython.cimports.tilewright.kernel.model import LATE_GAME_BAG, PLAY, RACK, Move
from cython.cimports.tilewright.kernel.shortlist import clear_shortlist, offer
from cython.cimports.tilewright.kernel.span_model import (
    MAX_BLANKS,
    MAX_EXACT_KINDS,
    SpanBoard,
    byte_of,
    slice_of,
)
from cython.cimports.tilewright.kernel.span_search import offer_best_plays
from cython.cimports.tilewright.kernel.span_subracks import build_subrack_table
from cython.cimports.tilewright.kernel.static_game import load_rack
from cython.cimports.tilewright.kernel.thread_state import CandidateBoard, StaticGame

MIN_CANDIDATES = declare(cython.const[cython.int], 4)  # fewer are quicker searched singly


def mark_changed_squares(
    branch: pointer[CandidateBoard], before: pointer[cython.const[SpanBoard]]
) -> cython.void:
    lane: cython.int
    place: cython.int
    for lane in range(2 * before.down):
        old, new = address(before.lines[lane]), address(branch.board.lines[lane])
        changed: uint32_t = old.occupied ^ new.occupied
        for place in range(before.side):
            differs: cython.bint = (
                old.cross_set[place] != new.cross_set[place]
                or old.extras[0][place] != new.extras[0][place]
                or old.totals[place + 1] - old.totals[place]
                != new.totals[place + 1] - new.totals[place]
            )
            changed |= differs << place
            branch.unchanged[slice_of(lane, place)][byte_of(lane)] = (
                0 if changed >> place & 1 else 255
            )
        branch.changed[lane] = changed


def find_replies(
    dealt: pointer[StaticGame],
    before: pointer[cython.const[CandidateBoard]],
    branches: pointer[CandidateBoard],
    chosen: pointer[cython.const[cython.int]],
    count: cython.int,
) -> cython.bint:
    """Set each chosen candidate's `reply` to the opponent's best move after it, and return True.

    Return False and do nothing if one shared search would be no faster, or if a reply's equity
    could depend on the candidate before it, as it does late in the game.
    """
    turn, search = address(dealt.movegen.turn), address(dealt.movegen.search)
    min_bag: cython.int = dealt.back - dealt.front - RACK
    if min_bag < max(LATE_GAME_BAG, turn.equipment.exchange_minimum) or not before.grid.count:
        return False
    if count < MIN_CANDIDATES or not turn.equipment.has_spans or not dealt.racks[1][MAX_BLANKS]:
        return False
    if turn.equipment.kinds > MAX_EXACT_KINDS:  # a changed cross set could look the same
        return False
    dealt.seat = 1
    load_rack(dealt)
    dealt.seat, turn.opening = 0, False
    value_subracks(turn)
    build_subrack_table(address(search.subrack_table), turn)
    shortlist, saved_moves = address(turn.shortlist), turn.shortlist.moves
    best = declare(Move)
    shortlist.moves = address(best)
    clear_shortlist(shortlist)
    offer_best_plays(search, address(before.board), turn)
    offer_exchanges_and_pass(turn)
    lane: cython.int = before.board.down + best.column if best.down else best.row
    needed: uint32_t = _places_needed(address(before.board), lane, address(best))
    at: cython.int
    for at in range(count):
        branch = branches + chosen[at]
        shortlist.moves = address(branch.reply)
        clear_shortlist(shortlist)
        if branch.changed[lane] & needed:
            offer_best_plays(search, address(branch.board), turn)
            offer_exchanges_and_pass(turn)
            continue
        offer(shortlist, address(best))
        if branch.move.kind == PLAY:
            search.known = address(branch.unchanged[0][0])
            offer_best_plays(search, address(branch.board), turn)
            search.known = cython.NULL
    shortlist.moves = saved_moves
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _places_needed(
    board: pointer[cython.const[SpanBoard]], lane: cython.int, move: pointer[Move]
) -> uint32_t:
    """Return a bit mask of the squares under a play's word, and the square beyond each end."""
    if move.kind != PLAY:
        return 0
    first: cython.int = move.row if move.down else move.column
    empty: uint32_t = ~board.lines[lane].occupied >> first << first
    _placed: cython.int
    for _placed in range(move.count):
        empty &= empty - 1
    return (2 << lowest_bit(empty)) - ((1 << first) + 1 >> 1)
