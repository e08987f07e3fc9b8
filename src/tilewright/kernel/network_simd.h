/* Implements the operations of network_simd.pxd for the instruction set of this build. */
#ifndef TILEWRIGHT_NETWORK_SIMD_H
#define TILEWRIGHT_NETWORK_SIMD_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#define VECTOR_INLINE static __forceinline
#else
#define VECTOR_INLINE static inline __attribute__((always_inline))
#endif

#if defined(__AVX2__)
#include "network_simd_avx2.h"
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(LANES_SSSE3)
#include "network_simd_halves.h"
#else
#include "network_simd_portable.h"
#endif

#endif
