from tilewright.kernel.endgame_model cimport Rack, Search, Verdict

cdef Verdict search_root(Search* search, int depth, int alpha, int beta) noexcept nogil
cdef void describe_rack(Search* search, Rack* rack) noexcept nogil
