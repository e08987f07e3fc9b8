from tilewright.kernel.endgame_model cimport Ply, Search

cdef int rank_options(Search* search, Ply* ply, int enough) noexcept nogil
