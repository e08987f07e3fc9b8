from libc.stdint cimport uint8_t, uint64_t
from tilewright.kernel.model cimport Move
from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.thread_state cimport Finder, Table

cdef void open_table(Table* table, Finder* finder, tuple ending)
cdef void deal(Table* table, const SpanBoard* empty, uint64_t seed, uint64_t number) noexcept nogil
cdef void take_turn(Table* table) noexcept nogil
cdef void play_on(Table* table) noexcept nogil
cdef void make_move(Table* table) noexcept nogil
cdef void present_rack(Table* table) noexcept nogil
cdef void refill(Table* table, int seat) noexcept nogil
cdef void note_leave(Table* table) noexcept nogil
cdef int prospects(Table* table, int seat) noexcept nogil
cdef void add_to_rack(uint8_t* rack, int size, int tile) noexcept nogil
cdef int subrack_for(const uint8_t* rack, int size, const Move* move) noexcept nogil
