#include <immintrin.h>

typedef __m256i Lanes;

LANES_INLINE Lanes lanes_load(const uint8_t *source) { return _mm256_loadu_si256((const Lanes *)source); }
LANES_INLINE void lanes_store(uint8_t *target, Lanes a) { _mm256_storeu_si256((Lanes *)target, a); }
LANES_INLINE Lanes lanes_broadcast(uint8_t value) { return _mm256_set1_epi8((char)value); }
LANES_INLINE Lanes lanes_add_sat(Lanes a, Lanes b) { return _mm256_adds_epu8(a, b); }
LANES_INLINE Lanes lanes_sub_sat(Lanes a, Lanes b) { return _mm256_subs_epu8(a, b); }
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) { return _mm256_max_epu8(a, b); }
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) { return _mm256_min_epu8(a, b); }
LANES_INLINE Lanes lanes_and(Lanes a, Lanes b) { return _mm256_and_si256(a, b); }
LANES_INLINE Lanes lanes_or(Lanes a, Lanes b) { return _mm256_or_si256(a, b); }
LANES_INLINE Lanes lanes_and_not(Lanes a, Lanes b) { return _mm256_andnot_si256(b, a); }
LANES_INLINE Lanes lanes_equal(Lanes a, Lanes b) { return _mm256_cmpeq_epi8(a, b); }
LANES_INLINE Lanes lanes_select(Lanes mask, Lanes yes, Lanes no) { return _mm256_blendv_epi8(no, yes, mask); }
LANES_INLINE Lanes lanes_lookup(Lanes table, Lanes index) { return _mm256_shuffle_epi8(table, index); }
LANES_INLINE uint32_t lanes_to_bits(Lanes mask) { return (uint32_t)_mm256_movemask_epi8(mask); }

LANES_INLINE Lanes lanes_load_twice(const uint8_t *sixteen) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
}

LANES_INLINE Lanes lanes_high_nibble(Lanes a) { return lanes_and(_mm256_srli_epi16(a, 4), lanes_broadcast(15)); }

/* No product carries into the next byte, so one 16-bit multiplication serves two lanes. */
LANES_INLINE Lanes lanes_mul_scalar(Lanes a, int factor) { return _mm256_mullo_epi16(a, _mm256_set1_epi16((short)factor)); }

LANES_INLINE Lanes lanes_mul(Lanes a, Lanes b) {
    Lanes low = _mm256_set1_epi16(255);
    Lanes even = lanes_and(_mm256_mullo_epi16(a, b), low);
    return lanes_or(even, _mm256_mullo_epi16(_mm256_srli_epi16(a, 8), lanes_and_not(b, low)));
}

LANES_INLINE int lanes_reduce_max(Lanes a) {
    __m128i half = _mm_max_epu8(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    __m128i flipped = _mm_xor_si128(half, _mm_set1_epi8(-1));
    __m128i least = _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16(flipped, 8)));
    return 255 - (_mm_cvtsi128_si32(least) & 255);
}

LANES_INLINE Lanes lanes_plane_of(Lanes letters, Lanes a, Lanes b, Lanes c, Lanes d) {
    Lanes odd = _mm256_slli_epi16(letters, 4), upper = _mm256_slli_epi16(letters, 3);
    return lanes_select(upper, lanes_select(odd, d, c), lanes_select(odd, b, a));
}

LANES_INLINE Lanes lanes_from_bits(uint32_t bits) {
    const Lanes byte = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const Lanes bit = _mm256_set1_epi64x((long long)0x8040201008040201ull);
    return lanes_equal(lanes_and(lanes_lookup(_mm256_set1_epi32((int)bits), byte), bit), bit);
}
