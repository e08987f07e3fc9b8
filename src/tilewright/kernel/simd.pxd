# SIMD arithmetic on vectors of 32 bytes. A mask is 255 in the lanes where it is true, else 0.

from libc.stdint cimport uint8_t, uint32_t

cdef extern from "simd.h" nogil:
    ctypedef struct Lanes:
        pass

    Lanes load "lanes_load"(const uint8_t* source)
    Lanes load_twice "lanes_load_twice"(const uint8_t* sixteen)
    void store "lanes_store"(uint8_t* target, Lanes a)
    Lanes broadcast "lanes_broadcast"(uint8_t value)

    Lanes add_sat "lanes_add_sat"(Lanes a, Lanes b)  # saturates at 255
    Lanes sub_sat "lanes_sub_sat"(Lanes a, Lanes b)  # saturates at 0
    Lanes mul "lanes_mul"(Lanes a, Lanes b)  # the products must fit a byte
    Lanes mul_scalar "lanes_mul_scalar"(Lanes a, int factor)  # the products must fit a byte
    Lanes max_ "lanes_max"(Lanes a, Lanes b)
    Lanes min_ "lanes_min"(Lanes a, Lanes b)
    int reduce_max "lanes_reduce_max"(Lanes a)

    Lanes and_ "lanes_and"(Lanes a, Lanes b)
    Lanes or_ "lanes_or"(Lanes a, Lanes b)
    Lanes and_not "lanes_and_not"(Lanes a, Lanes b)  # a & ~b
    Lanes high_nibble "lanes_high_nibble"(Lanes a)
    Lanes equal "lanes_equal"(Lanes a, Lanes b)
    Lanes select "lanes_select"(Lanes mask, Lanes yes, Lanes no)

    # Each lane gets entry (index mod 16) of a table from load_twice, or 0 if its index is over 127.
    Lanes lookup "lanes_lookup"(Lanes table, Lanes index)
    # a to d are the four bytes of a set of 32 letters. Each lane gets the byte with its letter.
    Lanes plane_of "lanes_plane_of"(Lanes letters, Lanes a, Lanes b, Lanes c, Lanes d)

    uint32_t to_bits "lanes_to_bits"(Lanes mask)
    Lanes from_bits "lanes_from_bits"(uint32_t bits)
