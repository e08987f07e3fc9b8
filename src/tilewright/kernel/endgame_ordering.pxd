from tilewright.kernel.endgame_model cimport EndgameSearch, MoveOption, Ply

cdef int order_options(EndgameSearch* search, Ply* ply, int enough) noexcept nogil
cdef void bring_best_forward(MoveOption* options, int count) noexcept nogil
