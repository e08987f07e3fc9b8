# What each thread keeps for itself. The kernel has no other state that changes.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from tilewright.kernel.model cimport Grid, Move, TurnState
from tilewright.kernel.span_model cimport LANES, MAX_LANES, SLICES, SpanBoard, SpanSearch

ctypedef struct MoveGen:  # one thread's move generator
    SpanBoard board
    SpanSearch search
    Grid grid
    TurnState turn

cdef enum:
    MAX_TILES = 1000
    STALLED_TURNS = 30  # turns without a play, after which the players stop

ctypedef struct StaticGame:  # a two-player game between static players
    MoveGen* movegen
    const int16_t* leaves[2]
    int scoreless_limit
    bint exchange_counts
    bint exchange_resets
    bint doubles_rack
    uint64_t rng
    uint8_t bag[MAX_TILES]  # seat 0 draws from the front and seat 1 from the back
    int front
    int back
    uint8_t racks[2][8]
    int sizes[2]
    int scores[2]
    int seat
    int scoreless
    int last_play  # the number of the last turn that was a play
    int turns
    bint over
    int leave_value[2]  # of each player's last leave, set by `record_leave_value`
    Move move  # the move just found or made

ctypedef struct CandidateBoard:  # a candidate move, the board after it, and the best reply
    SpanBoard board
    Grid grid
    Move move
    Move reply
    uint32_t changed[MAX_LANES]    # the places that differ from the board before
    uint8_t unchanged[SLICES][LANES]  # by slice and lane, 255 where the square is the same
