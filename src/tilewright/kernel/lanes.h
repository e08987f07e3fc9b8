/* The operations that lanes.pxd describes, for the processor that this build is for. */
#ifndef TILEWRIGHT_LANES_H
#define TILEWRIGHT_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#define LANES_INLINE static __forceinline
#else
#define LANES_INLINE static inline __attribute__((always_inline))
#endif

#if defined(__AVX2__)
#include "lanes_avx2.h"
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(LANES_SSSE3)
#include "lanes_halves.h"
#else
#include "lanes_portable.h"
#endif

#if !defined(__AVX2__)
LANES_INLINE Lanes lanes_choose(Lanes mask, Lanes yes, Lanes no) {
    return lanes_either(lanes_both(yes, mask), lanes_without(no, mask));
}

LANES_INLINE Lanes lanes_plane_of(Lanes letters, Lanes a, Lanes b, Lanes c, Lanes d) {
    Lanes odd = lanes_equal(lanes_both(letters, lanes_every(8)), lanes_every(8));
    Lanes upper = lanes_equal(lanes_both(letters, lanes_every(16)), lanes_every(16));
    return lanes_choose(upper, lanes_choose(odd, d, c), lanes_choose(odd, b, a));
}
#endif

#endif
