# Random numbers that are the same on every machine (SplitMix64).

from libc.stdint cimport uint32_t, uint64_t

cdef inline uint64_t mix_bits(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31

cdef inline uint32_t random_below(uint64_t* state, uint32_t limit) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return (mix_bits(state[0]) >> 32) * limit >> 32
