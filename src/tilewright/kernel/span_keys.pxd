# The hash functions of the span tables, shared by the code that builds them and that searches them.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.intrinsics cimport highest_bit
from tilewright.kernel.model cimport BucketRange

cdef enum:
    SLOT = 16           # the bytes for one word: up to 15 letters, padding, and a hash tag
    SLOT_LETTERS = 15   # a longer word goes on in a second slot, whose tag is 0
    PADDING = 128       # tags have this bit too, so that neither is taken for a letter
    MAX_RUN_LENGTH = 8  # longer runs of tiles are assumed to allow anything

# The hash of some letters is the sum of their hashes, so their order does not matter.
cdef inline uint32_t hash_of_letter(uint32_t letter) noexcept nogil:
    cdef uint64_t mixed = letter * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL
    return (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL >> 32

cdef inline uint32_t bucket_of(BucketRange bucket_range, uint32_t letters_hash) noexcept nogil:
    return bucket_range.first + <uint32_t>(<uint64_t>letters_hash * bucket_range.size >> 32)

cdef inline uint32_t bloom_bits(uint32_t letters_hash) noexcept nogil:
    return 1U << (letters_hash & 31) | 1U << (letters_hash >> 5 & 31)

cdef inline uint8_t tag_of(uint32_t letters_hash) noexcept nogil:
    return <uint8_t>letters_hash | PADDING

# Returns where a letter of a word lies, counting from the start of the word's first slot.
cdef inline int slot_offset(int index) noexcept nogil:
    return index + (index >= SLOT_LETTERS)

# A set of letters has 32 bits, so in a larger alphabet two letters may share one.
cdef inline uint32_t letter_bit(uint32_t letter) noexcept nogil:
    return 1U << (letter & 31)

# A table of completions has an entry for every rank, or else a power of two of them.
cdef inline uint32_t rank_mask_of(uint32_t entries) noexcept nogil:
    return (2U << highest_bit(entries - 1)) - 1

cdef inline uint32_t run_info_home(uint64_t letters, uint32_t run_info_count) noexcept nogil:
    return (letters * 0x9E3779B97F4A7C15ULL >> 32) * run_info_count >> 32
