from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.thread_state cimport CandidateBoard, StaticGame

cdef void mark_changed_squares(CandidateBoard* branch, const SpanBoard* before) noexcept nogil
cdef bint find_replies(StaticGame* dealt, const CandidateBoard* before, CandidateBoard* branches, const int* chosen, int count) noexcept nogil
