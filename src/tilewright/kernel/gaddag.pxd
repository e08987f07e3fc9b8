from tilewright.kernel.model cimport Grid, Turn

cdef void offer_every_play(Turn* turn, const Grid* grid) noexcept nogil
