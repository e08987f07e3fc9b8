from tilewright.kernel.model cimport Turn
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

cdef void offer_best_plays(SpanSearch* search, const SpanBoard* board, Turn* turn) noexcept nogil
