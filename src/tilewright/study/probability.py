"""Counts the draws from a full bag that can spell a word, which gives its probability order."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from tilewright.lexicon.word_arrays import WordRows
from tilewright.tiles.tileset import TileSet

MAX_BLANKS = 2


def count_ways(rows: WordRows, tiles: TileSet) -> NDArray[np.float64]:
    """Count the ways to draw each word, using at most 0, 1 and 2 blanks (one row for each).

    The counts are exact up to 2**53, far beyond that of any word of fifteen English tiles.
    """
    # The ways to draw the letters counted so far, using exactly zero, one and two blanks.
    none, one, two = np.ones(len(rows)), np.zeros(len(rows)), np.zeros(len(rows))
    columns = np.ascontiguousarray(rows.T)
    for code, in_bag in enumerate(tiles.counts, 1):
        needed = (columns == code).sum(axis=0, dtype=np.uint8)
        at = np.flatnonzero(needed)
        choices = np.array([0, 0, *(comb(in_bag, n) for n in range(rows.shape[1] + 1))], float)
        whole, short_one, short_two = (choices[needed[at] + 2 - short] for short in range(3))
        two[at] = two[at] * whole + one[at] * short_one + none[at] * short_two
        one[at] = one[at] * whole + none[at] * short_one
        none[at] *= whole
    return np.cumsum([none, one * tiles.blanks, two * comb(tiles.blanks, 2)], axis=0)
