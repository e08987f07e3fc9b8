# Arithmetic on 32 bytes at once. A mask is 255 in the lanes where it holds and 0 in the others.

from libc.stdint cimport uint8_t, uint32_t

cdef extern from "lanes.h" nogil:
    ctypedef struct Lanes:
        pass

    Lanes load "lanes_load"(const uint8_t* source)
    Lanes load_twice "lanes_load_twice"(const uint8_t* sixteen)
    void store "lanes_store"(uint8_t* target, Lanes a)
    Lanes every "lanes_every"(uint8_t value)

    Lanes plus "lanes_plus"(Lanes a, Lanes b)    # stops at 255
    Lanes minus "lanes_minus"(Lanes a, Lanes b)  # stops at 0
    Lanes times "lanes_times"(Lanes a, Lanes b)  # the products must fit a byte
    Lanes scaled "lanes_scaled"(Lanes a, int factor)  # likewise
    Lanes larger "lanes_larger"(Lanes a, Lanes b)
    Lanes smaller "lanes_smaller"(Lanes a, Lanes b)
    int largest "lanes_largest"(Lanes a)

    Lanes both "lanes_both"(Lanes a, Lanes b)
    Lanes either "lanes_either"(Lanes a, Lanes b)
    Lanes without "lanes_without"(Lanes a, Lanes b)
    Lanes high_nibble "lanes_high_nibble"(Lanes a)
    Lanes equal "lanes_equal"(Lanes a, Lanes b)
    Lanes choose "lanes_choose"(Lanes mask, Lanes yes, Lanes no)

    # Entry (index mod 16) of a table given by load_twice; 0 where the index is 128 or more.
    Lanes look_up "lanes_look_up"(Lanes table, Lanes index)
    # Of four byte planes that together hold a set of 32 letters, the plane that has each letter.
    Lanes plane_of "lanes_plane_of"(Lanes letters, Lanes a, Lanes b, Lanes c, Lanes d)

    uint32_t to_bits "lanes_to_bits"(Lanes mask)
    Lanes from_bits "lanes_from_bits"(uint32_t bits)
    uint32_t bit_of_each "lanes_bit_of_each"(const uint32_t* thirty_two, int bit)
