from tilewright.kernel.model cimport Equipment, Grid, Move, Turn
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

ctypedef struct Finder:  # all that one thread needs to search a board
    SpanBoard board
    SpanSearch search
    Grid grid
    Turn turn

cdef class Kit:
    cdef Equipment equipment
    cdef object tables

cdef class Workspace:
    cdef Finder* finder
    cdef void* memory
    cdef Kit kit

cdef void set_up_board(Finder* finder) noexcept nogil
cdef void place_play(Finder* finder, const Move* play) noexcept nogil
cdef void find_moves(Finder* finder, bint exhaustive) noexcept nogil
