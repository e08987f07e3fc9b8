/* For processors with 16-byte vectors: each operation works on two halves. */

#if defined(LANES_SSSE3)
#include <tmmintrin.h>

typedef __m128i Half;
#define half_load(source) _mm_loadu_si128((const Half *)(source))
#define half_store(target, a) _mm_storeu_si128((Half *)(target), a)
#define half_broadcast(value) _mm_set1_epi8((char)(value))
#define half_add_sat _mm_adds_epu8
#define half_sub_sat _mm_subs_epu8
#define half_max _mm_max_epu8
#define half_min _mm_min_epu8
#define half_and _mm_and_si128
#define half_or _mm_or_si128
#define half_and_not(a, b) _mm_andnot_si128(b, a)
#define half_equal _mm_cmpeq_epi8
#define half_lookup _mm_shuffle_epi8
#define half_high_nibble(a) half_and(_mm_srli_epi16(a, 4), half_broadcast(15))
#define half_mul_scalar(a, factor) _mm_mullo_epi16(a, _mm_set1_epi16((short)(factor)))
#define half_to_bits(mask) ((uint32_t)_mm_movemask_epi8(mask))

LANES_INLINE Half half_mul(Half a, Half b) {
    Half low = _mm_set1_epi16(255), even = half_and(_mm_mullo_epi16(a, b), low);
    return half_or(even, _mm_mullo_epi16(_mm_srli_epi16(a, 8), half_and_not(b, low)));
}

LANES_INLINE int half_reduce_max(Half a) {
    a = half_max(a, _mm_srli_si128(a, 8));
    a = half_max(a, _mm_srli_si128(a, 4));
    a = half_max(a, _mm_srli_si128(a, 2));
    return _mm_cvtsi128_si32(half_max(a, _mm_srli_si128(a, 1))) & 255;
}

#else
#include <arm_neon.h>

typedef uint8x16_t Half;
#define half_load vld1q_u8
#define half_store vst1q_u8
#define half_broadcast vdupq_n_u8
#define half_add_sat vqaddq_u8
#define half_sub_sat vqsubq_u8
#define half_max vmaxq_u8
#define half_min vminq_u8
#define half_and vandq_u8
#define half_or vorrq_u8
#define half_and_not vbicq_u8
#define half_equal vceqq_u8
#define half_mul vmulq_u8
#define half_reduce_max vmaxvq_u8
#define half_lookup(table, index) vqtbl1q_u8(table, half_and(index, half_broadcast(128 + 15)))
#define half_high_nibble(a) vshrq_n_u8(a, 4)
#define half_mul_scalar(a, factor) vmulq_u8(a, half_broadcast((uint8_t)(factor)))

LANES_INLINE uint32_t half_to_bits(Half mask) {
    Half bits = half_and(mask, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ull)));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif

typedef struct { Half low, high; } Lanes;

LANES_INLINE Lanes lanes_of(Half low, Half high) {
    Lanes joined;
    joined.low = low;
    joined.high = high;
    return joined;
}

#define ON_BOTH_HALVES(name) \
    LANES_INLINE Lanes lanes_##name(Lanes a, Lanes b) { \
        return lanes_of(half_##name(a.low, b.low), half_##name(a.high, b.high)); \
    }
ON_BOTH_HALVES(add_sat)
ON_BOTH_HALVES(sub_sat)
ON_BOTH_HALVES(mul)
ON_BOTH_HALVES(max)
ON_BOTH_HALVES(min)
ON_BOTH_HALVES(and)
ON_BOTH_HALVES(or)
ON_BOTH_HALVES(and_not)
ON_BOTH_HALVES(equal)
ON_BOTH_HALVES(lookup)

LANES_INLINE Lanes lanes_load(const uint8_t *source) { return lanes_of(half_load(source), half_load(source + 16)); }
LANES_INLINE Lanes lanes_load_twice(const uint8_t *sixteen) { return lanes_of(half_load(sixteen), half_load(sixteen)); }
LANES_INLINE Lanes lanes_broadcast(uint8_t value) { return lanes_of(half_broadcast(value), half_broadcast(value)); }
LANES_INLINE Lanes lanes_high_nibble(Lanes a) { return lanes_of(half_high_nibble(a.low), half_high_nibble(a.high)); }
LANES_INLINE Lanes lanes_mul_scalar(Lanes a, int factor) { return lanes_of(half_mul_scalar(a.low, factor), half_mul_scalar(a.high, factor)); }
LANES_INLINE int lanes_reduce_max(Lanes a) { return half_reduce_max(half_max(a.low, a.high)); }
LANES_INLINE uint32_t lanes_to_bits(Lanes mask) { return half_to_bits(mask.low) | half_to_bits(mask.high) << 16; }

LANES_INLINE void lanes_store(uint8_t *target, Lanes a) {
    half_store(target, a.low);
    half_store(target + 16, a.high);
}

LANES_INLINE Lanes lanes_from_bits(uint32_t bits) {
    static const uint8_t bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t byte[32] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1,
                                     2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3};
    const uint32_t copies[4] = {bits, bits, bits, bits};
    Lanes spread = lanes_lookup(lanes_load_twice((const uint8_t *)copies), lanes_load(byte));
    return lanes_equal(lanes_and(spread, lanes_load_twice(bit)), lanes_load_twice(bit));
}
