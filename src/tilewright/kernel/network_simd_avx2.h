#include <immintrin.h>

typedef __m256i Shorts;
typedef __m256i Ints;
typedef __m256 Floats;

VECTOR_INLINE Shorts load_shorts(const int16_t *source) { return _mm256_loadu_si256((const Shorts *)source); }
VECTOR_INLINE void store_shorts(int16_t *target, Shorts a) { _mm256_storeu_si256((Shorts *)target, a); }
VECTOR_INLINE Shorts add_shorts(Shorts a, Shorts b) { return _mm256_adds_epi16(a, b); }
VECTOR_INLINE Shorts relu_shorts(Shorts a) { return _mm256_max_epi16(a, _mm256_setzero_si256()); }

VECTOR_INLINE Shorts keep_shorts(Shorts a, uint32_t bits) {
    const Shorts bit = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768);
    return _mm256_and_si256(a, _mm256_cmpeq_epi16(_mm256_and_si256(_mm256_set1_epi16((short)bits), bit), bit));
}

VECTOR_INLINE Ints zero_ints(void) { return _mm256_setzero_si256(); }
VECTOR_INLINE void store_ints(int32_t *target, Ints a) { _mm256_storeu_si256((Ints *)target, a); }
VECTOR_INLINE Ints add_ints(Ints a, Ints b) { return _mm256_add_epi32(a, b); }
VECTOR_INLINE Ints max_ints(Ints a, Ints b) { return _mm256_max_epi32(a, b); }

VECTOR_INLINE Ints add_products(Ints sums, const int16_t *pair, const int16_t *weights) {
    int32_t both;
    memcpy(&both, pair, 4);
    return add_ints(sums, _mm256_madd_epi16(_mm256_set1_epi32(both), load_shorts(weights)));
}

VECTOR_INLINE Shorts narrow(Ints low, Ints high, int shift) {
    const Ints half = _mm256_set1_epi32(1 << (shift - 1));
    low = _mm256_srai_epi32(add_ints(low, half), shift);
    high = _mm256_srai_epi32(add_ints(high, half), shift);
    return _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xD8);
}

VECTOR_INLINE Floats load_floats(const float *source) { return _mm256_loadu_ps(source); }
VECTOR_INLINE void store_floats(float *target, Floats a) { _mm256_storeu_ps(target, a); }

VECTOR_INLINE Floats add_scaled(Floats sums, Floats a, float factor) {
    return _mm256_add_ps(sums, _mm256_mul_ps(a, _mm256_set1_ps(factor)));
}
