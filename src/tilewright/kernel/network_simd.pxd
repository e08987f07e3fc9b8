# SIMD arithmetic for the network. Every build gives exactly the same integers.

from libc.stdint cimport int16_t, int32_t, uint32_t

cdef extern from "network_simd.h" nogil:
    ctypedef struct Shorts:  # sixteen 16-bit integers
        pass
    ctypedef struct Ints:  # eight 32-bit integers, which wrap round if they overflow
        pass
    ctypedef struct Floats:  # eight floats, for training
        pass

    Shorts load_shorts(const int16_t* source)
    void store_shorts(int16_t* target, Shorts a)
    Shorts add_shorts(Shorts a, Shorts b)  # saturates
    Shorts relu_shorts(Shorts a)
    Shorts keep_shorts(Shorts a, uint32_t bits)  # zeroes each lane whose bit is not set

    Ints zero_ints()
    void store_ints(int32_t* target, Ints a)
    Ints add_ints(Ints a, Ints b)
    Ints max_ints(Ints a, Ints b)
    # Lane i gains pair[0] * weights[2 * i] + pair[1] * weights[2 * i + 1].
    Ints add_products(Ints sums, const int16_t* pair, const int16_t* weights)
    # Divides both by two to the power of `shift`, rounds to the nearest, and saturates.
    Shorts narrow(Ints low, Ints high, int shift)

    Floats load_floats(const float* source)
    void store_floats(float* target, Floats a)
    Floats add_scaled(Floats sums, Floats a, float factor)
