from tilewright.kernel.model cimport TurnState
from tilewright.kernel.span_model cimport SubrackTable

cdef void build_subrack_table(SubrackTable* subrack_table, const TurnState* turn) noexcept nogil
