# The transposition table: buckets of four entries, each two words. Threads share it without
# locks, and the first word is the key XOR the second, so an entry that is torn matches nothing.

from libc.stdint cimport int16_t, uint16_t, uint64_t
from tilewright.kernel.endgame_model cimport Memo, Search
from tilewright.kernel.machine cimport load_shared, store_shared

cdef enum:
    FARTHEST = 32000  # stands for no bound
    WORK_SHIFT = 59

cdef inline uint64_t* bucket_for(Search* search, uint64_t key) noexcept nogil:
    return search.table + 8 * (key & search.table_mask)

cdef inline Memo recall(Search* search, uint64_t key) noexcept nogil:
    cdef uint64_t* bucket = bucket_for(search, key)
    cdef uint64_t data
    cdef int at
    for at in range(0, 8, 2):
        data = load_shared(bucket + at + 1)
        if load_shared(bucket + at) ^ data == key:
            return Memo(
                <int16_t>data, <int16_t>(data >> 16), data >> 32 & 31, data >> 37 & 31,
                data >> 42 & 0x1FFFF, data >> WORK_SHIFT,
            )
    return Memo(-FARTHEST, FARTHEST, 0, 0, 0, 0)

# It takes the place of the same position, or else of the one that took the least work.
cdef inline void remember(Search* search, uint64_t key, const Memo* memo) noexcept nogil:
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
        <uint16_t>memo.least | <uint64_t><uint16_t>memo.most << 16
        | <uint64_t>memo.least_depth << 32 | <uint64_t>memo.most_depth << 37
        | <uint64_t>memo.move << 42 | <uint64_t>memo.work << WORK_SHIFT
    )
    store_shared(bucket + chosen, key ^ data)
    store_shared(bucket + chosen + 1, data)
