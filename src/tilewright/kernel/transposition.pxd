# The endgame's transposition table, in buckets of four entries of two 64-bit words. Threads share
# it without locks. The first word is the key XOR the second, so a torn entry matches no key.

from libc.stdint cimport int16_t, uint16_t, uint64_t
from tilewright.kernel.endgame_model cimport TableEntry, EndgameSearch
from tilewright.kernel.intrinsics cimport load_shared, store_shared

cdef enum:
    NO_BOUND = 32000
    WORK_SHIFT = 59

cdef inline uint64_t* bucket_for(EndgameSearch* search, uint64_t key) noexcept nogil:
    return search.table + 8 * (key & search.table_mask)

cdef inline TableEntry probe_table(EndgameSearch* search, uint64_t key) noexcept nogil:
    cdef uint64_t* bucket = bucket_for(search, key)
    cdef uint64_t data
    cdef int at
    for at in range(0, 8, 2):
        data = load_shared(bucket + at + 1)
        if load_shared(bucket + at) ^ data == key:
            return TableEntry(
                <int16_t>data, <int16_t>(data >> 16), data >> 32 & 31, data >> 37 & 31,
                data >> 42 & 0x1FFFF, data >> WORK_SHIFT,
            )
    return TableEntry(-NO_BOUND, NO_BOUND, 0, 0, 0, 0)

# Replaces the entry for the same position, or else the entry that took the least work to find.
cdef inline void store_entry(EndgameSearch* search, uint64_t key, const TableEntry* entry) noexcept nogil:
    cdef uint64_t* bucket = bucket_for(search, key)
    cdef uint64_t data, least_work = 32
    cdef int at, chosen = 0
    for at in range(0, 8, 2):
        data = load_shared(bucket + at + 1)
        if load_shared(bucket + at) ^ data == key:
            chosen = at
            break
        if data >> WORK_SHIFT < least_work:
            chosen, least_work = at, data >> WORK_SHIFT
    data = (
        <uint16_t>entry.lower | <uint64_t><uint16_t>entry.upper << 16
        | <uint64_t>entry.lower_depth << 32 | <uint64_t>entry.upper_depth << 37
        | <uint64_t>entry.move << 42 | <uint64_t>entry.work << WORK_SHIFT
    )
    store_shared(bucket + chosen, key ^ data)
    store_shared(bucket + chosen + 1, data)
