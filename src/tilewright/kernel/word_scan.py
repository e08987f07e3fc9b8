"""Holds words against a pattern or a rack. A word is a row of letter numbers that ends in zero."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import int32_t, uint8_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.machine import lowest_bit


def match_pattern(
    rows: cython.const[uint8_t][:, ::1],
    among: cython.const[int32_t][::1],
    accepts: cython.const[uint32_t][::1],
    runs: uint32_t,
    places: cython.int,
    matched: uint8_t[::1],
) -> None:
    """Bit n of a state says that the first n places can have been filled. All are followed at
    once, so no pattern takes more than a step a letter.

    Bit n of `accepts[letter]` lets it fill place n, counted from 1; of `runs`, any run follow it.
    """
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(among.shape[0]):
            letter = cython.address(rows[among[at], 0])
            state: uint32_t = 1
            while letter[0] and state:
                state = (state << 1 & accepts[letter[0]]) | (state & runs)
                letter += 1
            matched[at] = state >> places & 1


def count_covered(
    rows: cython.const[uint8_t][:, ::1],
    among: cython.const[int32_t][::1],
    held: cython.const[uint8_t][::1],
    accepts: cython.const[uint32_t][::1],
    sets: cython.int,
    covered: uint8_t[::1],
) -> None:
    """The most letters of each word that a rack can supply, each of its tiles serving once.

    `held` counts its tiles of each of 64 letters. It also has `sets` tiles that may each be one
    of several letters: bit n of `accepts[letter]` says that the nth may be this one.
    """
    left = cython.declare(uint8_t[64])
    serving = cython.declare(uint8_t[32])
    every_set: uint32_t = (cython.cast(uint32_t, 1) << sets) - 1
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(among.shape[0]):
            memcpy(left, cython.address(held[0]), 64)
            letter = cython.address(rows[among[at], 0])
            count: cython.int = 0
            free: uint32_t = every_set
            untried: uint32_t = every_set
            while letter[0]:
                has: cython.int = left[letter[0]] != 0
                left[letter[0]] -= has
                count += has
                if free and not has:
                    has = _supply(
                        letter[0],
                        cython.address(accepts[0]),
                        serving,
                        cython.address(free),
                        cython.address(untried),
                    )
                    count += has
                    untried = every_set if has else untried
                letter += 1
            covered[at] = count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _supply(
    letter: cython.int,
    accepts: pointer[cython.const[uint32_t]],
    serving: pointer[uint8_t],
    free: pointer[uint32_t],
    untried: pointer[uint32_t],
) -> cython.int:
    """Finds a set for this letter, moving earlier letters to other sets if need be."""
    if accepts[letter] & free[0]:
        chosen: cython.int = lowest_bit(accepts[letter] & free[0])
        free[0] ^= cython.cast(uint32_t, 1) << chosen
        serving[chosen] = letter
        return 1
    while accepts[letter] & untried[0]:
        chosen = lowest_bit(accepts[letter] & untried[0])
        untried[0] ^= cython.cast(uint32_t, 1) << chosen
        if _supply(serving[chosen], accepts, serving, free, untried):
            serving[chosen] = letter
            return 1
    return 0
