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
#else
#include "lanes_portable.h"
#endif

#endif
