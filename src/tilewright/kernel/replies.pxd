from libc.stdint cimport uint8_t, uint32_t
from tilewright.kernel.model cimport Grid, Move
from tilewright.kernel.span_model cimport LANES, SpanBoard
from tilewright.kernel.thread_state cimport Table

ctypedef struct Branch:  # a candidate, and the board that it leaves
    SpanBoard board
    Grid grid
    Move move
    Move reply
    uint32_t changed[LANES]    # the places that differ from the board before
    uint8_t unchanged[LANES]   # 255 where none does

cdef void note_changes(Branch* branch, const SpanBoard* before) noexcept nogil
cdef bint find_replies(Table* dealt, const Branch* before, Branch* branches, const int* chosen, int count) noexcept nogil
