from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.endgame_model cimport LaneBoard, Placement
from tilewright.kernel.model cimport Grid

cdef uint64_t set_up_lanes(LaneBoard* board, const Grid* grid, const uint64_t* letters) noexcept nogil
cdef void lay(LaneBoard* board, const Placement* play, const uint64_t* letters) noexcept nogil
cdef void take_back(LaneBoard* board, int change_count) noexcept nogil
cdef void mark_zone(const LaneBoard* board, const Placement* play, uint32_t* zone) noexcept nogil
