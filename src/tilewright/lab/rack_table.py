"""Works out leave values from a table of every rack, which needs very many games to fill.

A leave's value is the mean worth of the racks that drawing to it can give, each weighted by its
chance, less the worth of the average rack.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.klv import MAX_LEAVE_SIZE, leaves_by_size, ranks_of
from tilewright.engine.rack_model import MAX_LEAVE_VALUE, Floats
from tilewright.lexicon.rack_ranks import rank_count
from tilewright.lexicon.word_arrays import WordRows
from tilewright.tiles.tileset import RACK_SIZE, TileSet

_RACK_NOISE = 2000.0  # hundredths of a point by which one board's best equity strays
_PRIOR_ERROR = 250.0  # and by which a leave's value strays from what its parts suggest


def leave_table(
    sums: NDArray[np.int64], counts: NDArray[np.int32], tiles: TileSet
) -> NDArray[np.int16]:
    """Return each leave's value, given each rack's total best equity and number of samples.

    Rare leaves have few samples, so each value is pulled towards an estimate from its shorter
    subsets.
    """
    kinds = len(tiles.counts) + 1
    by_size = leaves_by_size(tiles)
    ranks = [ranks_of(rows, kinds) for rows in by_size]
    seen = (counts > 0).astype(np.float32)
    divisor = np.maximum(counts, 1).astype(np.float32)
    means = sums.astype(np.float32) / divisor
    noise = seen / divisor * np.float32(_RACK_NOISE**2)
    for size in reversed(range(RACK_SIZE)):
        total, coverage, variance = np.zeros((3, len(ranks[size])))
        for chance, longer in _draws(by_size[size], size, tiles):
            total += chance * means[longer]
            coverage += chance * seen[longer]
            # Different orders of drawing reach the same rack, so their errors add up as one.
            variance += chance**2 * noise[longer] * (RACK_SIZE - size)
        means[ranks[size]], seen[ranks[size]], noise[ranks[size]] = total, coverage, variance

    values = np.zeros(rank_count(kinds, MAX_LEAVE_SIZE))
    average = means[0] / max(seen[0], 1e-30)
    for size in range(1, RACK_SIZE):
        coverage = np.maximum(seen[ranks[size]].astype(np.float64), 1e-30)
        measured = means[ranks[size]] / coverage - average
        doubt = noise[ranks[size]] / coverage**2 + (1 - coverage) ** 2 * _RACK_NOISE**2 / 4
        trust = np.where(coverage > 1e-20, _PRIOR_ERROR**2 / (_PRIOR_ERROR**2 + doubt), 0)
        if size == 1:
            trust = coverage > 1e-20
        prior = _from_parts(by_size[size], size, values, kinds)
        values[ranks[size]] = prior + trust * (measured - prior)
    return np.clip(np.round(values), -MAX_LEAVE_VALUE, MAX_LEAVE_VALUE).astype(np.int16)


def _draws(
    leaves: WordRows, size: int, tiles: TileSet
) -> Iterator[tuple[Floats, NDArray[np.int64]]]:
    """For each tile, yield the chance of drawing it to each leave, and the result's table index."""
    kinds = len(tiles.counts) + 1
    for number, count in enumerate((tiles.blanks, *tiles.counts), 1):
        longer = np.column_stack((leaves[:, :size], np.full(len(leaves), number, np.uint8)))
        longer.sort(axis=1)
        left = count - (leaves == number).sum(axis=1)
        yield left / (tiles.size - size), ranks_of(longer, kinds)


def _from_parts(leaves: WordRows, size: int, values: Floats, kinds: int) -> Floats:
    """Predict each leave's value from the values of its subsets with one and two tiles fewer.

    This is exact for values that are sums over single tiles and pairs.
    """

    def mean_of_parts(length: int) -> Floats:
        parts = list(combinations(range(size), length))
        total = np.zeros(len(leaves))
        for places in parts:
            total += values[ranks_of(leaves[:, list(places)], kinds)]
        return total / len(parts)

    if size <= 2:
        return size * mean_of_parts(size - 1)
    return size * (2 * mean_of_parts(size - 1) / (size - 1) - mean_of_parts(size - 2) / (size - 2))
