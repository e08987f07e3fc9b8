# What each thread keeps for itself. The kernel has no other state that changes.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from tilewright.kernel.model cimport Grid, Move, Turn
from tilewright.kernel.span_model cimport LANES, SpanBoard, SpanSearch

ctypedef struct Finder:  # all that one thread needs to search a board
    SpanBoard board
    SpanSearch search
    Grid grid
    Turn turn

cdef enum:
    MOST_TILES = 1000
    STALLED = 30  # turns without a play, after which the players stop

ctypedef struct Table:  # a two-player game between static players
    Finder* finder
    const int16_t* leaves[2]
    int scoreless_limit
    bint exchange_counts
    bint exchange_resets
    bint doubles_rack
    uint64_t chance
    uint8_t bag[MOST_TILES]  # seat 0 draws from the front and seat 1 from the back
    int front
    int back
    uint8_t racks[2][8]
    int sizes[2]
    int scores[2]
    int seat
    int scoreless
    int last_play  # its turn
    int turns
    bint over
    int kept[2]  # what each player's last leave was worth, if `note_leave` is told
    Move move  # the last one

ctypedef struct Branch:  # a candidate, and the board that it leaves
    SpanBoard board
    Grid grid
    Move move
    Move reply
    uint32_t changed[LANES]        # the places that differ from the board before
    uint8_t unchanged[16][LANES]   # by place, 255 where it does not
