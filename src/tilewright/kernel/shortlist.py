"""A heap that keeps the N best moves. Ties never depend on the order in which moves are found."""

import cython
from cython import address, pointer
from cython.cimports.libc.string import memcmp
from cython.cimports.tilewright.kernel.model import NO_FLOOR, RACK, Move, Shortlist


def clear_shortlist(shortlist: pointer[Shortlist]) -> cython.void:
    shortlist.count = 0
    shortlist.offered = 0
    shortlist.floor = NO_FLOOR


def offer(shortlist: pointer[Shortlist], move: pointer[cython.const[Move]]) -> cython.void:
    """Add a move to the shortlist, if there is room or it beats the worst move there."""
    heap = shortlist.moves
    shortlist.offered += 1
    if shortlist.count < shortlist.capacity:
        place: cython.int = shortlist.count
        shortlist.count += 1
        while place and _beats(shortlist, heap + (place - 1) // 2, move):
            heap[place] = heap[(place - 1) // 2]
            place = (place - 1) // 2
        heap[place] = move[0]
    elif _beats(shortlist, move, heap):
        _replace_worst(shortlist, shortlist.count, move)
    if shortlist.count == shortlist.capacity and not shortlist.by_score:
        shortlist.floor = heap.equity


def sort_shortlist(shortlist: pointer[Shortlist]) -> cython.void:
    """Sort the moves, best first. No more moves can be offered afterwards."""
    last: cython.int
    for last in range(shortlist.count - 1, 0, -1):
        move: Move = shortlist.moves[last]
        shortlist.moves[last] = shortlist.moves[0]
        _replace_worst(shortlist, last, address(move))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _replace_worst(
    shortlist: pointer[Shortlist], count: cython.int, move: pointer[cython.const[Move]]
) -> cython.void:
    heap = shortlist.moves
    place: cython.int = 0
    while 2 * place + 1 < count:
        worse: cython.int = 2 * place + 1
        if worse + 1 < count and _beats(shortlist, heap + worse, heap + worse + 1):
            worse += 1
        if _beats(shortlist, heap + worse, move):
            break
        heap[place] = heap[worse]
        place = worse
    heap[place] = move[0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _beats(
    shortlist: pointer[Shortlist],
    move: pointer[cython.const[Move]],
    other: pointer[cython.const[Move]],
) -> cython.bint:
    if shortlist.by_score and move.score != other.score:
        return move.score > other.score
    if move.equity != other.equity:
        return move.equity > other.equity
    if move.score != other.score:
        return move.score > other.score
    # Kind, direction, row, column, count and tiles lie side by side, a byte each.
    return memcmp(address(move.kind), address(other.kind), 5 + RACK) < 0
