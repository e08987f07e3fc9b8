/* Plain loops, for a processor with none of AVX2, SSSE3 and NEON. */

typedef struct { uint8_t at[32]; } Lanes;

#define EACH_LANE(value) \
    Lanes result; \
    for (int i = 0; i < 32; i++) result.at[i] = (uint8_t)(value); \
    return result;
#define LANE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LANE_MAX(a, b) ((a) > (b) ? (a) : (b))

LANES_INLINE Lanes lanes_load(const uint8_t *source) { EACH_LANE(source[i]) }
LANES_INLINE Lanes lanes_load_twice(const uint8_t *sixteen) { EACH_LANE(sixteen[i & 15]) }
LANES_INLINE void lanes_store(uint8_t *target, Lanes a) { memcpy(target, a.at, 32); }
LANES_INLINE Lanes lanes_broadcast(uint8_t value) { EACH_LANE(value) }
LANES_INLINE Lanes lanes_add_sat(Lanes a, Lanes b) { EACH_LANE(a.at[i] + LANE_MIN(b.at[i], (uint8_t)(255 - a.at[i]))) }
LANES_INLINE Lanes lanes_sub_sat(Lanes a, Lanes b) { EACH_LANE(LANE_MAX(a.at[i], b.at[i]) - b.at[i]) }
LANES_INLINE Lanes lanes_mul(Lanes a, Lanes b) { EACH_LANE(a.at[i] * b.at[i]) }
LANES_INLINE Lanes lanes_mul_scalar(Lanes a, int factor) { EACH_LANE(a.at[i] * (uint8_t)factor) }
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) { EACH_LANE(LANE_MAX(a.at[i], b.at[i])) }
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) { EACH_LANE(LANE_MIN(a.at[i], b.at[i])) }
LANES_INLINE Lanes lanes_and(Lanes a, Lanes b) { EACH_LANE(a.at[i] & b.at[i]) }
LANES_INLINE Lanes lanes_or(Lanes a, Lanes b) { EACH_LANE(a.at[i] | b.at[i]) }
LANES_INLINE Lanes lanes_and_not(Lanes a, Lanes b) { EACH_LANE(a.at[i] & ~b.at[i]) }
LANES_INLINE Lanes lanes_high_nibble(Lanes a) { EACH_LANE(a.at[i] >> 4) }
LANES_INLINE Lanes lanes_equal(Lanes a, Lanes b) { EACH_LANE(a.at[i] == b.at[i] ? 255 : 0) }
LANES_INLINE Lanes lanes_from_bits(uint32_t bits) { EACH_LANE(0u - (bits >> i & 1)) }

LANES_INLINE Lanes lanes_lookup(Lanes table, Lanes index) {
    EACH_LANE(table.at[index.at[i] & 15] & ((index.at[i] >> 7) - 1))
}

LANES_INLINE int lanes_reduce_max(Lanes a) {
    uint8_t most = 0;
    for (int i = 0; i < 32; i++) most = LANE_MAX(most, a.at[i]);
    return most;
}

LANES_INLINE uint32_t lanes_to_bits(Lanes mask) {
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8) {
        uint64_t eight;
        memcpy(&eight, mask.at + i, 8);
        bits |= (uint32_t)((eight & 0x8040201008040201ull) * 0x0101010101010101ull >> 56) << i;
    }
    return bits;
}
