"""Bounds what a rack could gain in one row or column, far sooner than its plays could be listed."""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_geometry import face_value
from cython.cimports.tilewright.kernel.endgame_model import (
    NO_GAIN,
    EndgameBoard,
    EndgameRack,
    PlayList,
)
from cython.cimports.tilewright.kernel.graph_walk import child, has_child
from cython.cimports.tilewright.kernel.model import GADDAG_ROOT, LETTER, RACK

# An empty square, with the most that the rack's tiles could make of it.
Gap = cython.struct(
    letters=uint64_t,  # the rack's letters that may fit
    points=cython.int,  # of the highest of those tiles
    extra=cython.int,  # what a letter premium adds to that
    multiplier=cython.int,
    cross_score=cython.int,
    run_before=cython.int,  # the points of the tiles just before the square
    run_after=cython.int,
    is_anchor=cython.bint,
    can_be_first=cython.bint,  # whether a play's first tile may go here
)


def bound_line(
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    line: cython.int,
    found: pointer[PlayList],
) -> cython.void:
    """Make `found` an unlisted line, whose best gains are upper bounds."""
    found.count, found.outs, found.unlisted = 0, 0, True
    found.best_out = found.best_other = NO_GAIN
    if not board.lines[line].occupied | board.lines[line].crossed:
        return
    tiles, most_points = declare(cython.int[8]), declare(cython.int[8])
    _sort_by_points(board, rack, tiles)
    most_points[0] = 0
    size: cython.int
    for size in range(rack.size):
        most_points[size + 1] = most_points[size] + board.equipment.points[tiles[size]]
    gaps = declare(Gap[28])
    first: cython.int
    for first in range(_list_gaps(board, rack, tiles, line, gaps)):
        if not gaps[first].can_be_first:
            continue
        word: cython.int = gaps[first].run_before
        points: cython.int = 0
        cross_scores: cython.int = 0
        multiplier: cython.int = 1
        touches: cython.bint = False
        for size in range(1, min(rack.size, first + 1) + 1):
            gap = address(gaps[first + 1 - size])
            if not gap.letters:
                break
            word += gap.run_after + gap.extra
            points = min(points + gap.points, most_points[size])
            cross_scores += gap.cross_score
            multiplier *= gap.multiplier
            touches |= gap.is_anchor
            gain: cython.int = (word + points) * multiplier + cross_scores + 2 * points
            if touches and size < rack.size:
                found.best_other = max(found.best_other, gain)
            elif touches and points == rack.points:
                gain += board.equipment.bingo_bonus if size == RACK else 0
                found.best_out = max(found.best_out, gain)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sort_by_points(
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    tiles: pointer[cython.int],
) -> cython.void:
    """Copy a rack's tiles, highest first."""
    points = address(board.equipment.points[0])
    at: cython.int
    for at in range(rack.size):
        place: cython.int = at
        while place and points[tiles[place - 1]] < points[rack.tiles[at]]:
            tiles[place] = tiles[place - 1]
            place -= 1
        tiles[place] = rack.tiles[at]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _list_gaps(
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    tiles: pointer[cython.const[cython.int]],
    line: cython.int,
    gaps: pointer[Gap],
) -> cython.int:
    """Describe a line's empty squares from last to first, and return their number.

    That is the order in which the GADDAG reads a run of tiles, to find what may adjoin it.
    """
    cells, graph = address(board.lines[line].cells[0]), address(board.graph)
    occupied: uint32_t = board.lines[line].occupied
    anchors: uint32_t = board.lines[line].crossed | occupied << 1 | occupied >> 1
    place: cython.int = board.line_count - board.rows if line < board.rows else board.rows
    count: cython.int = 0
    at: cython.int
    while True:
        run: cython.int = 0
        may_precede: uint64_t = ~cast(uint64_t, 0)
        may_follow: uint64_t = may_precede  # in a word that starts with the run
        if cells[place].tile:
            node: uint32_t = GADDAG_ROOT
            while cells[place].tile:
                run += face_value(board, cells[place].tile)
                if may_precede and has_child(graph, node, cells[place].tile & LETTER):
                    node = child(graph, node, cells[place].tile & LETTER)
                else:
                    may_precede = 0
                place -= 1
            may_precede &= graph.child_letters[node]
            may_follow = graph.child_letters[child(graph, node, 0)] if may_precede & 1 else 0
        if count:
            gaps[count - 1].run_before = run
            gaps[count - 1].can_be_first = (may_follow & gaps[count - 1].letters) != 0
        if not place:
            return count
        gap, cell = gaps + count, cells + place
        gap.letters = cell.allowed & may_precede & rack.letters
        gap.run_after, gap.is_anchor = run, anchors >> place & 1
        if gap.letters:
            gap.points = 0
            for at in range(rack.size):
                if gap.letters >> tiles[at] & 1:
                    gap.points = board.equipment.points[tiles[at]]
                    break
            gap.multiplier, gap.extra = cell.word_premium, gap.points * (cell.letter_premium - 1)
            cross_word: cython.int = cell.cross_points + gap.points + gap.extra
            gap.cross_score = cell.crossed * cell.word_premium * cross_word
        count += 1
        place -= 1
