from tilewright.kernel.endgame_model cimport EndgameSearch, Outlook, Ply

cdef int list_options(EndgameSearch* search, Ply* ply, int alpha) noexcept nogil
cdef Outlook weigh_options(EndgameSearch* search, Ply* ply, int alpha) noexcept nogil
