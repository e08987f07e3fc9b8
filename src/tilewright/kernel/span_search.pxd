from tilewright.kernel.model cimport TurnState
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

cdef void offer_best_plays(SpanSearch* search, const SpanBoard* board, TurnState* turn) noexcept nogil
