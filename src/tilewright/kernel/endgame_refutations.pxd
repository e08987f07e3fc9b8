from tilewright.kernel.endgame_model cimport EndgameSearch, Placement, Ply

cdef int try_known_refutations(EndgameSearch* search, Ply* ply, int beta) noexcept nogil
cdef int rank_by_replies(EndgameSearch* search, Ply* ply, int beta, int most) noexcept nogil
cdef void remember_refutation(Ply* ply, const Placement* play) noexcept nogil
