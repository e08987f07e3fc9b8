from tilewright.kernel.model cimport Turn
from tilewright.kernel.span_model cimport SpanBoard, SpanSearch

cdef void try_probes(SpanSearch* search, const SpanBoard* board, Turn* turn, int count) noexcept nogil
