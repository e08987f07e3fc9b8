from libc.stdint cimport int16_t
from tilewright.kernel.model cimport Equipment, Grid, Move
from tilewright.kernel.thread_state cimport MoveGen

cdef class MoveGenTables:
    cdef Equipment equipment
    cdef object buffers

cdef class MoveGenWorkspace:
    cdef MoveGen* movegen
    cdef void* memory
    cdef MoveGenTables tables

cdef const int16_t* leave_values(const int16_t[::1] leaves) noexcept
cdef void read_grid(Grid* grid, bytes board)
cdef void read_move(Move* move, object encoded)
cdef void set_up_board(MoveGen* movegen) noexcept nogil
cdef void place_play(MoveGen* movegen, const Move* play) noexcept nogil
cdef void find_moves(MoveGen* movegen, bint exhaustive) noexcept nogil
