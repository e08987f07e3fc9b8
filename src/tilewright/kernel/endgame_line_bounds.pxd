from tilewright.kernel.endgame_model cimport EndgameBoard, EndgameRack, PlayList

cdef void bound_line(const EndgameBoard* board, const EndgameRack* rack, int line, PlayList* found) noexcept nogil
