from tilewright.kernel.model cimport Move, Shortlist

cdef void clear_shortlist(Shortlist* shortlist) noexcept nogil
cdef void offer(Shortlist* shortlist, const Move* move) noexcept nogil
cdef void sort_shortlist(Shortlist* shortlist) noexcept nogil
