from tilewright.kernel.model cimport Move, Turn

cdef void rank_subracks(Turn* turn) noexcept nogil
cdef void value_subracks(Turn* turn) noexcept nogil
cdef void offer_play(Turn* turn, Move* play) noexcept nogil
cdef void offer_exchanges_and_pass(Turn* turn) noexcept nogil
