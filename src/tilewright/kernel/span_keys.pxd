# Where things stand in the span tables: the one definition that building and searching share.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.model cimport Shelf

cdef enum:
    SLOT = 16           # bytes: up to 15 letters, padding, and a tag
    PADDING = 128       # tags have this bit too, so that neither is taken for a letter
    LONGEST_BLOCK = 8   # longer runs of tiles are assumed to allow anything

# The hash of some letters is the sum of their hashes, so their order does not matter.
cdef inline uint32_t hash_of_letter(uint32_t letter) noexcept nogil:
    cdef uint64_t mixed = letter * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL
    return (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL >> 32

cdef inline uint32_t bucket_of(Shelf shelf, uint32_t letters_hash) noexcept nogil:
    return shelf.first + <uint32_t>(<uint64_t>letters_hash * shelf.size >> 32)

cdef inline uint64_t sieve_bits(uint32_t letters_hash) noexcept nogil:
    return 1ULL << (letters_hash & 63) | 1ULL << (letters_hash >> 6 & 63)

cdef inline uint8_t tag_of(uint32_t letters_hash) noexcept nogil:
    return <uint8_t>letters_hash | PADDING

cdef inline uint32_t block_home(uint64_t letters, uint32_t block_count) noexcept nogil:
    return (letters * 0x9E3779B97F4A7C15ULL >> 32) * block_count >> 32
