/* Implements the operations of simd.pxd for the instruction set of this build. */
#ifndef TILEWRIGHT_SIMD_H
#define TILEWRIGHT_SIMD_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#define LANES_INLINE static __forceinline
#else
#define LANES_INLINE static inline __attribute__((always_inline))
#endif

#if defined(__AVX2__)
#include "simd_avx2.h"
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(LANES_SSSE3)
#include "simd_halves.h"
#else
#include "simd_portable.h"
#endif

#if !defined(__AVX2__)
LANES_INLINE Lanes lanes_select(Lanes mask, Lanes yes, Lanes no) {
    return lanes_or(lanes_and(yes, mask), lanes_and_not(no, mask));
}

LANES_INLINE Lanes lanes_plane_of(Lanes letters, Lanes a, Lanes b, Lanes c, Lanes d) {
    Lanes odd = lanes_equal(lanes_and(letters, lanes_broadcast(8)), lanes_broadcast(8));
    Lanes upper = lanes_equal(lanes_and(letters, lanes_broadcast(16)), lanes_broadcast(16));
    return lanes_select(upper, lanes_select(odd, d, c), lanes_select(odd, b, a));
}
#endif

#endif
