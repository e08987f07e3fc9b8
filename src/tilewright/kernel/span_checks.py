"""Slow, exact checks for what span search's vectors and hash tables cannot settle.

A vector tests only 15 letters of a word, and cannot tell apart two letters that share a bit. The
hash tables may leave out the long words that a cross set needs.
"""

import cython
from cython import address, cast, pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.tilewright.kernel.model import (
    CHILD_SHIFT,
    ENDS_WORD,
    FORWARD_ROOT,
    LAST_SIBLING,
    LETTER,
)
from cython.cimports.tilewright.kernel.span_keys import slot_offset
from cython.cimports.tilewright.kernel.span_model import (
    Line,
    Probe,
    SpanBoard,
    byte_of,
    crossing_lane,
    crossing_place,
    run_start,
    slice_of,
)


def letters_by_graph(
    graph: pointer[cython.const[uint32_t]], line: pointer[cython.const[Line]], gap: cython.int
) -> uint64_t:
    """Return the letters that make a word of an empty square and the tiles on both sides of it."""
    first: cython.int = run_start(line, gap)
    sibling: uint32_t = _follow(graph, graph[FORWARD_ROOT], line.letters + first) >> CHILD_SHIFT
    letters: uint64_t = 0
    while sibling:
        if _follow(graph, graph[sibling], line.letters + gap + 1) & ENDS_WORD:
            letters |= cast(uint64_t, 1) << (graph[sibling] & LETTER)
        sibling = 0 if graph[sibling] & LAST_SIBLING else sibling + 1
    return letters


def fits_exactly(
    graph: pointer[cython.const[uint32_t]],
    board: pointer[cython.const[SpanBoard]],
    probe: pointer[cython.const[Probe]],
    word: pointer[cython.const[uint8_t]],
) -> cython.bint:
    """Say whether a word matches the tiles in a probe's span, and makes only good cross words."""
    lane: cython.int = probe.lane
    place: cython.int
    for place in range(probe.first, probe.last + 1):
        letter: cython.int = word[slot_offset(place - probe.first)]
        if board.lines[lane].letters[place]:
            if board.lines[lane].letters[place] != letter:
                return False
        elif board.slices[slice_of(lane, place)].cross_weight[byte_of(lane)]:
            crossing = address(board.lines[crossing_lane(board, lane, place)])
            if not letters_by_graph(graph, crossing, crossing_place(board, lane)) >> letter & 1:
                return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow(
    graph: pointer[cython.const[uint32_t]], node: uint32_t, letters: pointer[cython.const[uint8_t]]
) -> uint32_t:
    """Return the node that letters, ended by a zero, lead to from `node`, or 0 if there is none."""
    while letters[0]:
        sibling: uint32_t = node >> CHILD_SHIFT
        while sibling and graph[sibling] & LETTER != letters[0]:
            sibling = 0 if graph[sibling] & LAST_SIBLING else sibling + 1
        if not sibling:
            return 0
        node = graph[sibling]
        letters += 1
    return node
