from tilewright.kernel.evaluator cimport EvaluatorWorkspace
from tilewright.kernel.evaluator_model cimport MoveRanker, MoveValue
from tilewright.kernel.network_model cimport MadeMove
from tilewright.kernel.thread_state cimport StaticGame

cdef class RankerWorkspace:
    cdef MoveRanker ranker
    cdef EvaluatorWorkspace evaluating

cdef void start_ranking(MoveRanker* ranker, StaticGame* game, const MadeMove* last) noexcept nogil
cdef MoveValue value_move(MoveRanker* ranker, StaticGame* game) noexcept nogil
cdef void choose_by_evaluator(MoveRanker* ranker, StaticGame* game, const MadeMove* last) noexcept nogil
