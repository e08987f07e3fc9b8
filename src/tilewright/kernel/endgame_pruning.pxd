from tilewright.kernel.endgame_model cimport Ply, EndgameSearch

cdef int list_options(EndgameSearch* search, Ply* ply, int alpha) noexcept nogil
