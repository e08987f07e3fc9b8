from libc.stdint cimport uint8_t, uint64_t
from tilewright.kernel.thread_state cimport Finder, Table

cdef void open_table(Table* table, Finder* finder, tuple ending)
cdef void deal(Table* table, uint64_t seed, uint64_t number) noexcept nogil
cdef void take_turn(Table* table) noexcept nogil
cdef void add_to_rack(uint8_t* rack, int size, int tile) noexcept nogil
