from tilewright.kernel.model cimport Equipment, Grid, Move
from tilewright.kernel.span_model cimport SpanBoard

cdef void set_up_span_board(SpanBoard* board, const Equipment* equipment, const Grid* grid) noexcept nogil
cdef void place_on_span_board(SpanBoard* board, const Equipment* equipment, const Move* play) noexcept nogil
cdef void copy_span_board(SpanBoard* board, const SpanBoard* source) noexcept nogil
