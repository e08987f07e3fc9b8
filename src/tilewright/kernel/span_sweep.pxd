from tilewright.kernel.model cimport TurnState
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

cdef int bound_every_span(SpanSearch* search, const SpanBoard* board, const TurnState* turn) noexcept nogil
