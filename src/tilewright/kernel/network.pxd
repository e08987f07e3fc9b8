from libc.stdint cimport uint32_t
from tilewright.kernel.model cimport Equipment
from tilewright.kernel.network_model cimport AfterMove, NetworkState
from tilewright.kernel.span_model cimport SpanBoard

cdef void keep_lines(NetworkState* state, const Equipment* equipment, const SpanBoard* board, const AfterMove* after) noexcept nogil
cdef void run_network(NetworkState* state, const Equipment* equipment, const SpanBoard* board, const AfterMove* after, bint lines_kept) noexcept nogil
