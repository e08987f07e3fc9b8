from tilewright.kernel.endgame_model cimport EndgameBoard, PlayCache, PlayList, EndgameRack

cdef const PlayList* get_play_lists(PlayCache* lists, const EndgameBoard* board, const EndgameRack* rack, int side) noexcept nogil
cdef const PlayList* get_play_bounds(PlayCache* lists, const EndgameBoard* board, const EndgameRack* rack, int side) noexcept nogil
cdef void complete_play_list(PlayCache* lists, const EndgameBoard* board, const EndgameRack* rack, int side, int line) noexcept nogil
cdef void clear_play_cache(PlayCache* lists) noexcept nogil
