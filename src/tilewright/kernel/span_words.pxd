from tilewright.kernel.model cimport TurnState
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

cdef void try_probes(SpanSearch* search, const SpanBoard* board, TurnState* turn, int count) noexcept nogil
