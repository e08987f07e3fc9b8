from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.endgame_model cimport EndgameBoard, Placement
from tilewright.kernel.model cimport Grid

cdef uint64_t set_up_endgame_board(EndgameBoard* board, const Grid* grid, const uint64_t* letters) noexcept nogil
cdef void make_play(EndgameBoard* board, const Placement* play, const uint64_t* letters) noexcept nogil
cdef void undo_changes(EndgameBoard* board, int change_count) noexcept nogil
cdef void mark_zone(const EndgameBoard* board, const Placement* play, uint32_t* zone) noexcept nogil
