from tilewright.kernel.model cimport Equipment
from tilewright.kernel.network_model cimport AfterMove, MadeMove
from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.training_model cimport GroupBuilder

cdef void start_group(GroupBuilder* builder, const Equipment* equipment, const SpanBoard* board, const AfterMove* after) noexcept nogil
cdef void add_example(GroupBuilder* builder, int at, const Equipment* equipment, const SpanBoard* board, const AfterMove* after) noexcept nogil
cdef void add_next_play(GroupBuilder* builder, int at, int player, const MadeMove* made, float weight) noexcept nogil
