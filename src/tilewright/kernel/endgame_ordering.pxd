from tilewright.kernel.endgame_model cimport Ply, EndgameSearch

cdef int order_options(EndgameSearch* search, Ply* ply, int enough) noexcept nogil
