"""Finds one rack's reply to every candidate at once. Its best move on the board as it is now is
mostly still there after a candidate, and then only a span over a changed square can beat it."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.equity import offer_exchanges_and_pass, value_subracks
from cython.cimports.tilewright.kernel.machine import lowest_bit
from cython.cimports.tilewright.kernel.model import PLAY, RACK, TIMED_BAG, Move
from cython.cimports.tilewright.kernel.shortlist import clear_shortlist, offer
from cython.cimports.tilewright.kernel.span_menu import write_menu
from cython.cimports.tilewright.kernel.span_model import DOWN, LANES, LINE, SpanBoard
from cython.cimports.tilewright.kernel.span_search import offer_best_plays
from cython.cimports.tilewright.kernel.table import present_rack
from cython.cimports.tilewright.kernel.thread_state import Branch, Table

FEWEST = cython.declare(cython.const[cython.int], 4)  # candidates, for the extra search to pay


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_changes(branch: pointer[Branch], before: pointer[cython.const[SpanBoard]]) -> cython.void:
    lane: cython.int
    place: cython.int
    for lane in range(LANES):
        old, new = cython.address(before.lines[lane]), cython.address(branch.board.lines[lane])
        changed: uint32_t = old.occupied ^ new.occupied
        for place in range(LINE):
            differs: cython.bint = (
                old.cross_set[place] != new.cross_set[place]
                or old.extras[0][place] != new.extras[0][place]
                or old.totals[place + 1] - old.totals[place]
                != new.totals[place + 1] - new.totals[place]
            )
            changed |= differs << place
            branch.unchanged[place][lane] = 0 if changed >> place & 1 else 255
        branch.changed[lane] = changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_replies(
    dealt: pointer[Table],
    before: pointer[cython.const[Branch]],
    branches: pointer[Branch],
    chosen: pointer[cython.const[cython.int]],
    count: cython.int,
) -> cython.bint:
    """False, with nothing done, if a move's equity could depend on the candidate before it."""
    turn, search = cython.address(dealt.finder.turn), cython.address(dealt.finder.search)
    least_bag: cython.int = dealt.back - dealt.front - RACK
    if least_bag < max(TIMED_BAG, turn.equipment.exchange_minimum) or not before.grid.count:
        return False
    if count < FEWEST or not turn.equipment.has_spans or not dealt.racks[1][2]:  # or three blanks
        return False
    dealt.seat = 1
    present_rack(dealt)
    dealt.seat, turn.opening = 0, False
    value_subracks(turn)
    write_menu(cython.address(search.menu), turn)
    shortlist, usual = cython.address(turn.shortlist), turn.shortlist.moves
    best = cython.declare(Move)
    shortlist.moves = cython.address(best)
    clear_shortlist(shortlist)
    offer_best_plays(search, cython.address(before.board), turn)
    offer_exchanges_and_pass(turn)
    lane: cython.int = DOWN + best.column if best.down else best.row
    needed: uint32_t = _places_needed(cython.address(before.board), lane, cython.address(best))
    at: cython.int
    for at in range(count):
        branch = branches + chosen[at]
        shortlist.moves = cython.address(branch.reply)
        clear_shortlist(shortlist)
        if branch.changed[lane] & needed:
            offer_best_plays(search, cython.address(branch.board), turn)
            offer_exchanges_and_pass(turn)
            continue
        offer(shortlist, cython.address(best))
        if branch.move.kind == PLAY:
            memcpy(search.known, branch.unchanged, cython.sizeof(search.known))
            offer_best_plays(search, cython.address(branch.board), turn)
            memset(search.known, 0, cython.sizeof(search.known))
    shortlist.moves = usual
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _places_needed(
    board: pointer[cython.const[SpanBoard]], lane: cython.int, move: pointer[Move]
) -> uint32_t:
    """Those of a play's word, and one beyond each end."""
    if move.kind != PLAY:
        return 0
    first: cython.int = move.row if move.down else move.column
    empty: uint32_t = ~board.lines[lane].occupied >> first << first
    _placed: cython.int
    for _placed in range(move.count):
        empty &= empty - 1
    return (2 << lowest_bit(empty)) - ((1 << first) + 1 >> 1)
