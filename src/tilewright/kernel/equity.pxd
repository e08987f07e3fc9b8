from tilewright.kernel.model cimport Move, TurnState

cdef void rank_subracks(TurnState* turn) noexcept nogil
cdef void value_subracks(TurnState* turn) noexcept nogil
cdef void offer_play(TurnState* turn, Move* play) noexcept nogil
cdef void offer_exchanges_and_pass(TurnState* turn) noexcept nogil
