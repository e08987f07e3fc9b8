from tilewright.kernel.endgame_model cimport EndgameSearch, SearchValue

cdef SearchValue search_root(EndgameSearch* search, int depth, int alpha, int beta) noexcept nogil
