from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.span_model cimport Line, Probe, SpanBoard

cdef uint64_t letters_by_graph(const uint32_t* graph, const Line* line, int gap) noexcept nogil
cdef bint fits_exactly(const uint32_t* graph, const SpanBoard* board, const Probe* probe, const uint8_t* word) noexcept nogil
