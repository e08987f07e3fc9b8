from tilewright.kernel.model cimport Grid, TurnState

cdef void offer_every_play(TurnState* turn, const Grid* grid) noexcept nogil
