from libc.stdint cimport int16_t, uint8_t, uint64_t
from tilewright.kernel.finder cimport Finder
from tilewright.kernel.model cimport Move
from tilewright.kernel.span_model cimport SpanBoard

cdef enum:
    MOST_TILES = 1000

ctypedef struct Table:  # a two-player game between static players
    Finder* finder
    SpanBoard empty_board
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
    int turns
    bint over
    Move move  # the last one

cdef void open_table(Table* table, Finder* finder, tuple ending)
cdef void deal(Table* table, uint64_t seed, uint64_t number) noexcept nogil
cdef void take_turn(Table* table) noexcept nogil
cdef void add_to_rack(uint8_t* rack, int size, int tile) noexcept nogil
