from tilewright.kernel.endgame_model cimport Ply, Search

cdef int list_options(Search* search, Ply* ply, int alpha) noexcept nogil
