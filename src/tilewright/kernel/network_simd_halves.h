/* For processors with 16-byte vectors: each operation works on two halves. */

#if defined(LANES_SSSE3)
#include <emmintrin.h>

typedef __m128i HalfShorts;
typedef __m128i HalfInts;
typedef __m128 HalfFloats;
#define half_load_shorts(source) _mm_loadu_si128((const __m128i *)(source))
#define half_store_shorts(target, a) _mm_storeu_si128((__m128i *)(target), a)
#define half_add_shorts _mm_adds_epi16
#define half_relu_shorts(a) _mm_max_epi16(a, _mm_setzero_si128())
#define half_broadcast_int _mm_set1_epi32
#define half_store_ints half_store_shorts
#define half_add_ints _mm_add_epi32
#define half_shift_ints _mm_srai_epi32
#define half_pack _mm_packs_epi32
#define half_load_floats _mm_loadu_ps
#define half_store_floats _mm_storeu_ps
#define half_add_scaled(sums, a, factor) _mm_add_ps(sums, _mm_mul_ps(a, _mm_set1_ps(factor)))

VECTOR_INLINE HalfShorts half_keep_shorts(HalfShorts a, uint32_t bits) {
    const HalfShorts bit = _mm_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm_and_si128(a, _mm_cmpeq_epi16(_mm_and_si128(_mm_set1_epi16((short)bits), bit), bit));
}

VECTOR_INLINE HalfInts half_max_ints(HalfInts a, HalfInts b) {
    HalfInts greater = _mm_cmpgt_epi32(a, b);
    return _mm_or_si128(_mm_and_si128(greater, a), _mm_andnot_si128(greater, b));
}

VECTOR_INLINE HalfInts half_products(int32_t pair, const int16_t *weights) {
    return _mm_madd_epi16(_mm_set1_epi32(pair), half_load_shorts(weights));
}

#else
#include <arm_neon.h>

typedef int16x8_t HalfShorts;
typedef int32x4_t HalfInts;
typedef float32x4_t HalfFloats;
#define half_load_shorts vld1q_s16
#define half_store_shorts vst1q_s16
#define half_add_shorts vqaddq_s16
#define half_relu_shorts(a) vmaxq_s16(a, vdupq_n_s16(0))
#define half_broadcast_int vdupq_n_s32
#define half_store_ints vst1q_s32
#define half_add_ints vaddq_s32
#define half_max_ints vmaxq_s32
#define half_shift_ints(a, shift) vshlq_s32(a, vdupq_n_s32(-(shift)))
#define half_pack(low, high) vcombine_s16(vqmovn_s32(low), vqmovn_s32(high))
#define half_load_floats vld1q_f32
#define half_store_floats vst1q_f32
#define half_add_scaled vfmaq_n_f32

VECTOR_INLINE HalfShorts half_keep_shorts(HalfShorts a, uint32_t bits) {
    static const int16_t bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return vandq_s16(a, vreinterpretq_s16_u16(vtstq_s16(vdupq_n_s16((int16_t)bits), vld1q_s16(bit))));
}

VECTOR_INLINE HalfInts half_products(int32_t pair, const int16_t *weights) {
    HalfShorts pairs = vreinterpretq_s16_s32(vdupq_n_s32(pair)), eight = vld1q_s16(weights);
    return vpaddq_s32(vmull_s16(vget_low_s16(pairs), vget_low_s16(eight)), vmull_high_s16(pairs, eight));
}
#endif

typedef struct { HalfShorts low, high; } Shorts;
typedef struct { HalfInts low, high; } Ints;
typedef struct { HalfFloats low, high; } Floats;

#define RETURN_HALVES(Type, first, second) \
    Type joined; \
    joined.low = first; \
    joined.high = second; \
    return joined;

VECTOR_INLINE Shorts load_shorts(const int16_t *source) { RETURN_HALVES(Shorts, half_load_shorts(source), half_load_shorts(source + 8)) }
VECTOR_INLINE Shorts add_shorts(Shorts a, Shorts b) { RETURN_HALVES(Shorts, half_add_shorts(a.low, b.low), half_add_shorts(a.high, b.high)) }
VECTOR_INLINE Shorts relu_shorts(Shorts a) { RETURN_HALVES(Shorts, half_relu_shorts(a.low), half_relu_shorts(a.high)) }
VECTOR_INLINE Shorts keep_shorts(Shorts a, uint32_t bits) { RETURN_HALVES(Shorts, half_keep_shorts(a.low, bits), half_keep_shorts(a.high, bits >> 8)) }
VECTOR_INLINE Ints zero_ints(void) { RETURN_HALVES(Ints, half_broadcast_int(0), half_broadcast_int(0)) }
VECTOR_INLINE Ints add_ints(Ints a, Ints b) { RETURN_HALVES(Ints, half_add_ints(a.low, b.low), half_add_ints(a.high, b.high)) }
VECTOR_INLINE Ints max_ints(Ints a, Ints b) { RETURN_HALVES(Ints, half_max_ints(a.low, b.low), half_max_ints(a.high, b.high)) }
VECTOR_INLINE Floats load_floats(const float *source) { RETURN_HALVES(Floats, half_load_floats(source), half_load_floats(source + 4)) }

VECTOR_INLINE void store_shorts(int16_t *target, Shorts a) {
    half_store_shorts(target, a.low);
    half_store_shorts(target + 8, a.high);
}

VECTOR_INLINE void store_ints(int32_t *target, Ints a) {
    half_store_ints(target, a.low);
    half_store_ints(target + 4, a.high);
}

VECTOR_INLINE void store_floats(float *target, Floats a) {
    half_store_floats(target, a.low);
    half_store_floats(target + 4, a.high);
}

VECTOR_INLINE Ints add_products(Ints sums, const int16_t *pair, const int16_t *weights) {
    int32_t both;
    memcpy(&both, pair, 4);
    RETURN_HALVES(Ints, half_add_ints(sums.low, half_products(both, weights)), half_add_ints(sums.high, half_products(both, weights + 8)))
}

VECTOR_INLINE HalfShorts half_narrow(Ints a, int shift) {
    HalfInts half = half_broadcast_int(1 << (shift - 1));
    return half_pack(half_shift_ints(half_add_ints(a.low, half), shift), half_shift_ints(half_add_ints(a.high, half), shift));
}

VECTOR_INLINE Shorts narrow(Ints low, Ints high, int shift) { RETURN_HALVES(Shorts, half_narrow(low, shift), half_narrow(high, shift)) }

VECTOR_INLINE Floats add_scaled(Floats sums, Floats a, float factor) {
    RETURN_HALVES(Floats, half_add_scaled(sums.low, a.low, factor), half_add_scaled(sums.high, a.high, factor))
}
