from tilewright.kernel.endgame_model cimport EndgameRack, EndgameSearch, SearchValue

cdef SearchValue search_root(EndgameSearch* search, int depth, int alpha, int beta) noexcept nogil
cdef void describe_rack(EndgameSearch* search, EndgameRack* rack) noexcept nogil
