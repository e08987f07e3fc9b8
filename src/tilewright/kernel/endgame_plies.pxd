from tilewright.kernel.endgame_model cimport EndgameRack, EndgameSearch, Placement, Ply

cdef void describe_rack(EndgameSearch* search, EndgameRack* rack) noexcept nogil
cdef void set_up_next_ply(EndgameSearch* search, Ply* ply, const Placement* play) noexcept nogil
cdef void make_last_play(EndgameSearch* search, const Ply* ply, const Placement* play) noexcept nogil
