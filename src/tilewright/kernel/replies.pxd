from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.thread_state cimport Branch, Table

cdef void note_changes(Branch* branch, const SpanBoard* before) noexcept nogil
cdef bint find_replies(Table* dealt, const Branch* before, Branch* branches, const int* chosen, int count) noexcept nogil
