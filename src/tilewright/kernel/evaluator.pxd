from libc.stdint cimport int16_t
from tilewright.kernel.evaluator_model cimport Evaluator, Forecast
from tilewright.kernel.model cimport Equipment
from tilewright.kernel.network_model cimport AfterMove, MadeMove
from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.thread_state cimport StaticGame

cdef class EvaluatorWorkspace:
    cdef Evaluator evaluator
    cdef object buffers

cdef void read_last_move(MadeMove* made, object last)
cdef void describe_move(MadeMove* made, StaticGame* game, const SpanBoard* board) noexcept nogil
cdef void count_unseen(AfterMove* after, const StaticGame* game) noexcept nogil
cdef void prepare_evaluator(Evaluator* evaluator, const SpanBoard* board, const AfterMove* after) noexcept nogil
cdef void evaluate(Forecast* forecast, Evaluator* evaluator, const SpanBoard* board, const AfterMove* after, bint prepared) noexcept nogil
cdef void forecast_by_win_model(Forecast* forecast, const Evaluator* evaluator, int bag, int own, int other) noexcept nogil
cdef int move_value(const Forecast* forecast, int score) noexcept nogil
cdef int value_of_leave(const Equipment* equipment, const int16_t* leaves, const MadeMove* made) noexcept nogil
cdef int win_chance(const Forecast* forecast, int lead) noexcept nogil
