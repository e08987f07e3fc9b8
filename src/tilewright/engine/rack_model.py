"""A small model of what a rack is worth, from which a whole table of leave values follows.

A rack's worth is a sum: a weight for each of its tiles, one for each pair of them, and one for its
number of vowels. With a few hundred weights, a few hundred games are enough to fit it. A leave's
value is the mean worth of the racks that drawing to it can give, less that of the average rack.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.leave_ranks import leave_kinds
from tilewright.lexicon.rack_ranks import rank_count, rank_steps
from tilewright.tiles.tileset import RACK_SIZE, TileSet

Floats = NDArray[np.float64]
Racks = NDArray[np.uint8]  # for each, a sorted row of kinds of tile, in which the blank is 0
# In hundredths of a point: how much one rack's best equity varies from board to board, and how far
# from zero a weight is expected to lie.
_NOISE = 2000.0
_TILE_SPREAD, _PAIR_SPREAD, _DUPLICATE_SPREAD, _VOWELS_SPREAD = 1500.0, 150.0, 800.0, 1500.0
_SAMPLES_AT_ONCE = 4096  # a multiple of any number of racks for a board
_LEAVES_AT_ONCE = 1 << 18
MAX_LEAVE_VALUE = 32_700  # so that it fits in 16 bits


class RackModel:
    """Fits a linear model of a rack's worth by ridge regression, and derives leave values."""

    def __init__(self, tiles: TileSet) -> None:
        kinds = leave_kinds(tiles)
        self._kinds = kinds[-1] + 1
        self._counts = np.bincount(kinds, (tiles.blanks, *tiles.counts)).astype(np.int64)
        self._is_vowel = np.zeros(self._kinds, bool)
        self._is_vowel[kinds[1:]] = [letter in tiles.vowels for letter in tiles.alphabet.letters]
        # The weights are those of the tiles, then of the pairs, then of each number of vowels.
        first, second = np.triu_indices(self._kinds)
        self._pair_column = np.zeros((self._kinds, self._kinds), np.intp)
        columns = self._kinds + np.arange(len(first))
        self._pair_column[first, second] = self._pair_column[second, first] = columns
        for_tiles = np.full(self._kinds, _TILE_SPREAD)
        for_pairs = np.where(first == second, _DUPLICATE_SPREAD, _PAIR_SPREAD)
        for_vowels = np.full(RACK_SIZE + 1, _VOWELS_SPREAD)
        self._spread = np.concatenate((for_tiles, for_pairs, for_vowels))

    def empty_sums(self) -> Floats:
        return np.zeros((len(self._spread) + 1,) * 2)

    def sums_of(self, samples: NDArray[np.int32], racks_per_board: int) -> Floats:
        """Return the regression's sums of products, from rows of (rack's index, best equity).

        Racks are compared only with those tried on the same board, which takes out the noise of
        good and bad boards. With a power of two as `racks_per_board`, the sums are exact, so those
        of several batches may be added in any order.
        """
        sums, width = self.empty_sums(), len(self._spread)
        for start in range(0, len(samples), _SAMPLES_AT_ONCE):
            ranks, equities = samples[start : start + _SAMPLES_AT_ONCE].T
            racks, each = _sets_of(ranks, self._kinds, RACK_SIZE), np.arange(len(ranks))
            rows = np.zeros((len(racks), width + 1))
            for tiles in racks.T:
                rows[each, tiles] += 1
            for tile, other in combinations(racks.T, 2):
                rows[each, self._pair_column[tile, other]] += 1
            rows[each, width - RACK_SIZE - 1 + self._is_vowel[racks].sum(axis=1)] = 1
            rows[:, width] = equities
            boards = rows.reshape(-1, racks_per_board, width + 1).sum(axis=1)
            sums += rows.T @ rows - boards.T @ boards / racks_per_board
        return sums

    def leave_table(self, sums: Floats) -> NDArray[np.int16]:
        """Return the table of every leave's value, in hundredths of a point."""
        ridge = np.diag((_NOISE / self._spread) ** 2)
        weights = np.linalg.solve(sums[:-1, :-1] + ridge, sums[:-1, -1])
        table = np.zeros(rank_count(self._kinds, RACK_SIZE - 1), np.int16)
        [average] = self._mean_when_filled(weights, np.zeros((1, 0), np.uint8))
        for ranks, leaves in self._possible_leaves:
            values = np.round(self._mean_when_filled(weights, leaves) - average)
            table[ranks] = np.clip(values, -MAX_LEAVE_VALUE, MAX_LEAVE_VALUE)
        return table

    def _mean_when_filled(self, weights: Floats, leaves: Racks) -> Floats:
        """Return each leave's mean worth after drawing to a full rack. All must be one size."""
        counts, kept = self._counts, leaves.shape[1]
        singles, pairs = weights[: self._kinds], weights[self._pair_column]
        drawn, pool = RACK_SIZE - kept, int(counts.sum()) - kept
        one_drawn, both_drawn = drawn / pool, comb(drawn, 2) / comb(pool, 2)
        with_the_rest = pairs @ counts - np.diag(pairs)  # a tile's pairs with every other tile
        # Start as if any tile of the set might be drawn, and then correct for those that are kept.
        whole_set = one_drawn * singles @ counts + both_drawn * with_the_rest @ counts / 2
        for_tile = (1 - one_drawn) * singles + (one_drawn - both_drawn) * with_the_rest
        for_pair = (1 - 2 * one_drawn + both_drawn) * pairs
        for_vowels = self._vowel_chances(kept) @ weights[-RACK_SIZE - 1 :]
        worth: Floats = whole_set + for_vowels[self._is_vowel[leaves].sum(axis=1)]
        for tiles in leaves.T:
            worth += for_tile[tiles]
        for tile, other in combinations(leaves.T, 2):
            worth += for_pair[tile, other]
        return worth

    def _vowel_chances(self, kept: int) -> Floats:
        """Return the chance of each number of vowels after the draw, for each number kept."""
        pool, drawn = int(self._counts.sum()) - kept, RACK_SIZE - kept
        chances = np.zeros((kept + 1, RACK_SIZE + 1))
        for vowels in range(kept + 1):
            left = int(self._counts @ self._is_vowel) - vowels
            for more in range(drawn + 1) if 0 <= left <= pool else ():
                ways = comb(left, more) * comb(pool - left, drawn - more)
                chances[vowels, vowels + more] = ways / comb(pool, drawn)
        return chances

    @cached_property
    def _possible_leaves(self) -> list[tuple[NDArray[np.int32], Racks]]:
        """The table indexes and tiles of every leave that the tile set allows, batched by size."""
        found = []
        for size, ranks in self._batches_of_ranks():
            leaves, allowed = _sets_of(ranks, self._kinds, size), np.ones(len(ranks), bool)
            for first, last in combinations_with_replacement(range(size), 2):
                has_enough = (self._counts > last - first)[leaves[:, last]]
                allowed &= has_enough | (leaves[:, first] != leaves[:, last])
            found.append((ranks[allowed], leaves[allowed]))
        return found

    def _batches_of_ranks(self) -> Iterator[tuple[int, NDArray[np.int32]]]:
        for size in range(1, RACK_SIZE):
            end = rank_count(self._kinds, size)
            for start in range(rank_count(self._kinds, size - 1), end, _LEAVES_AT_ONCE):
                yield size, np.arange(start, min(start + _LEAVES_AT_ONCE, end), dtype=np.int32)


def _sets_of(ranks: NDArray[np.int32], kinds: int, size: int) -> Racks:
    """Decode table indexes (ranks) into the sorted sets of `size` tiles that they stand for."""
    steps = np.array(rank_steps(kinds))[:, :size]
    left, sets = ranks - steps[0].sum(), np.empty((len(ranks), size), np.uint8, order="F")
    for place in reversed(range(size)):
        rises = steps[:, place] - steps[0, place]
        sets[:, place] = np.searchsorted(rises, left, side="right") - 1
        left = left - rises[sets[:, place]]
    return sets
