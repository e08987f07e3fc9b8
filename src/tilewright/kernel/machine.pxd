from libc.stdint cimport uint32_t, uint64_t

cdef extern from "machine.h" nogil:
    int lowest_bit(uint64_t bits)   # bits must not be zero
    int highest_bit(uint64_t bits)  # likewise
    int count_bits(uint32_t bits)
    void prefetch(const void* address)
    bint has_ssse3()
    bint has_avx2()
