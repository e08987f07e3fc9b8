from libc.stdint cimport int16_t
from tilewright.kernel.model cimport Equipment, Grid, Move
from tilewright.kernel.thread_state cimport Finder

cdef class Kit:
    cdef Equipment equipment
    cdef object tables

cdef class Workspace:
    cdef Finder* finder
    cdef void* memory
    cdef Kit kit

cdef const int16_t* leave_values(const int16_t[::1] leaves) noexcept
cdef void read_grid(Grid* grid, bytes board)
cdef void read_move(Move* move, tuple coded)
cdef void set_up_board(Finder* finder) noexcept nogil
cdef void place_play(Finder* finder, const Move* play) noexcept nogil
cdef void find_moves(Finder* finder, bint exhaustive) noexcept nogil
