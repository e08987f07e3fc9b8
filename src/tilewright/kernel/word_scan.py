"""Matches words against a pattern or a rack. A word is a row of letter numbers that ends in 0."""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import int32_t, uint8_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit


def match_pattern(
    rows: cython.const[uint8_t][:, ::1],
    word_ids: cython.const[int32_t][::1],
    accepts: cython.const[uint32_t][::1],
    runs: uint32_t,
    places: cython.int,
    matched: uint8_t[::1],
) -> None:
    """Set `matched` for each of these words, by running the pattern as a bit-parallel automaton.

    Bit n of the state says that the first n places of the pattern can have been filled. Bit n of
    `accepts[letter]` lets that letter fill place n, counted from 1. Bit n of `runs` lets any
    letters follow place n. All states advance together, so no pattern takes more than one step a
    letter.
    """
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(word_ids.shape[0]):
            letter = address(rows[word_ids[at], 0])
            state: uint32_t = 1
            while letter[0] and state:
                state = (state << 1 & accepts[letter[0]]) | (state & runs)
                letter += 1
            matched[at] = state >> places & 1


def count_covered(
    rows: cython.const[uint8_t][:, ::1],
    word_ids: cython.const[int32_t][::1],
    held: cython.const[uint8_t][::1],
    accepts: cython.const[uint32_t][::1],
    sets: cython.int,
    covered: uint8_t[::1],
) -> None:
    """Set `covered` to the most letters of each word that a rack can supply, using no tile twice.

    `held` counts the rack's tiles of each of 64 letters. The rack also has `sets` wildcards, which
    may each be one of several letters. Bit n of `accepts[letter]` lets the nth be that letter.
    """
    left = declare(uint8_t[64])
    serving = declare(uint8_t[32])
    every_set: uint32_t = (cast(uint32_t, 1) << sets) - 1
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(word_ids.shape[0]):
            memcpy(left, address(held[0]), 64)
            letter = address(rows[word_ids[at], 0])
            count: cython.int = 0
            free: uint32_t = every_set
            untried: uint32_t = every_set
            while letter[0]:
                has: cython.int = left[letter[0]] != 0
                left[letter[0]] -= has
                count += has
                if free and not has:
                    has = _assign_wildcard(
                        letter[0], address(accepts[0]), serving, address(free), address(untried)
                    )
                    count += has
                    untried = every_set if has else untried
                letter += 1
            covered[at] = count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _assign_wildcard(
    letter: cython.int,
    accepts: pointer[cython.const[uint32_t]],
    serving: pointer[uint8_t],
    free: pointer[uint32_t],
    untried: pointer[uint32_t],
) -> cython.int:
    """Find a wildcard for this letter, moving earlier letters to other wildcards if necessary.

    Return 1 if one was found. This is the augmenting step of bipartite matching.
    """
    if accepts[letter] & free[0]:
        chosen: cython.int = lowest_bit(accepts[letter] & free[0])
        free[0] ^= cast(uint32_t, 1) << chosen
        serving[chosen] = letter
        return 1
    while accepts[letter] & untried[0]:
        chosen = lowest_bit(accepts[letter] & untried[0])
        untried[0] ^= cast(uint32_t, 1) << chosen
        if _assign_wildcard(serving[chosen], accepts, serving, free, untried):
            serving[chosen] = letter
            return 1
    return 0
