/* Plain loops, for a processor with none of AVX2, SSSE3 and NEON. */

typedef struct { int16_t at[16]; } Shorts;
typedef struct { uint32_t at[8]; } Ints; /* unsigned, because only that may overflow in C */
typedef struct { float at[8]; } Floats;

#define RETURN_EACH(Type, count, value) \
    Type result; \
    for (int i = 0; i < count; i++) result.at[i] = value; \
    return result;

VECTOR_INLINE int16_t saturate(int32_t a) { return (int16_t)(a > 32767 ? 32767 : a < -32768 ? -32768 : a); }

VECTOR_INLINE Shorts load_shorts(const int16_t *source) { RETURN_EACH(Shorts, 16, source[i]) }
VECTOR_INLINE void store_shorts(int16_t *target, Shorts a) { memcpy(target, a.at, 32); }
VECTOR_INLINE Shorts add_shorts(Shorts a, Shorts b) { RETURN_EACH(Shorts, 16, saturate(a.at[i] + b.at[i])) }
VECTOR_INLINE Shorts relu_shorts(Shorts a) { RETURN_EACH(Shorts, 16, a.at[i] > 0 ? a.at[i] : 0) }
VECTOR_INLINE Shorts keep_shorts(Shorts a, uint32_t bits) { RETURN_EACH(Shorts, 16, bits >> i & 1 ? a.at[i] : 0) }

VECTOR_INLINE Ints zero_ints(void) { RETURN_EACH(Ints, 8, 0) }
VECTOR_INLINE void store_ints(int32_t *target, Ints a) { memcpy(target, a.at, 32); }
VECTOR_INLINE Ints add_ints(Ints a, Ints b) { RETURN_EACH(Ints, 8, a.at[i] + b.at[i]) }
VECTOR_INLINE Ints max_ints(Ints a, Ints b) { RETURN_EACH(Ints, 8, (int32_t)a.at[i] > (int32_t)b.at[i] ? a.at[i] : b.at[i]) }

VECTOR_INLINE Ints add_products(Ints sums, const int16_t *pair, const int16_t *weights) {
    RETURN_EACH(Ints, 8, sums.at[i] + (uint32_t)(pair[0] * weights[2 * i]) + (uint32_t)(pair[1] * weights[2 * i + 1]))
}

VECTOR_INLINE Shorts narrow(Ints low, Ints high, int shift) {
    RETURN_EACH(Shorts, 16, saturate((int32_t)((i < 8 ? low : high).at[i & 7] + (1u << (shift - 1))) >> shift))
}

VECTOR_INLINE Floats load_floats(const float *source) { RETURN_EACH(Floats, 8, source[i]) }
VECTOR_INLINE void store_floats(float *target, Floats a) { memcpy(target, a.at, 32); }
VECTOR_INLINE Floats add_scaled(Floats sums, Floats a, float factor) { RETURN_EACH(Floats, 8, sums.at[i] + a.at[i] * factor) }
