from tilewright.kernel.endgame_model cimport LaneBoard, Lists, PlayList, Rack

cdef const PlayList* lists_for(Lists* lists, const LaneBoard* board, const Rack* rack, int side) noexcept nogil
cdef void forget_lists(Lists* lists) noexcept nogil
