"""Lists every leave that a tile set allows, and converts between leaves and arrays of them."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.engine.klv import MAX_LEAVE_SIZE, leaves_by_size, ranks_of
from tilewright.engine.leave_ranks import (
    MAX_LEAVE_POINTS,
    MAX_LETTERS_WITH_LEAVES,
    checked_value,
    leave_steps,
    leave_table_size,
)
from tilewright.errors import InputError, MalformedError
from tilewright.lexicon.word_arrays import WordRows
from tilewright.tiles.alphabet import BLANK, join_tiles
from tilewright.tiles.tileset import TileSet

_ROWS_AT_A_TIME = 10_000


@lru_cache(maxsize=2)
def every_leave(tiles: TileSet) -> WordRows:
    """List the leaves by size and then alphabetically, as rows in which the blank is 1."""
    if len(tiles.counts) > MAX_LETTERS_WITH_LEAVES:
        raise InputError(f"over {MAX_LETTERS_WITH_LEAVES} letters make too many leaves to list")
    return np.concatenate(
        [
            rows[np.argsort(rows.view(f"S{MAX_LEAVE_SIZE}")[:, 0], kind="stable")]
            for rows in leaves_by_size(tiles)[1:]
        ]
    )


def every_rank(tiles: TileSet) -> NDArray[np.int64]:
    return ranks_of(every_leave(tiles), len(tiles.counts) + 1)


def look_up(table: memoryview, ranks: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.frombuffer(table, np.int16)[ranks] / 100


def table_from_function(
    value_of: Callable[[tuple[str, ...]], float], tiles: TileSet
) -> NDArray[np.int16]:
    leaves = spell_leaves(every_leave(tiles), tiles)
    values = (checked_value(join_tiles(leave), value_of(leave)) for leave in leaves)
    return _table(np.fromiter(values, np.int16), tiles)


def table_from_array(given: ArrayLike, tiles: TileSet) -> NDArray[np.int16]:
    values, leaves = np.asarray(given), every_leave(tiles)
    if values.shape != (len(leaves),) or values.dtype.kind not in "iubf":
        raise MalformedError(
            f"the {tiles.name} tiles need a number for each of {len(leaves):,} leaves, "
            f"but the array is of {values.dtype} and has the shape {values.shape}"
        )
    values = values.astype(np.float64)
    for at in np.flatnonzero(~(np.abs(values) <= MAX_LEAVE_POINTS))[:1]:
        [leave] = spell_leaves(leaves[at : at + 1], tiles)
        checked_value(join_tiles(leave), values[at])  # this raises the error
    return _table(np.round(values * 100).astype(np.int16), tiles)


def spell_leaves(rows: WordRows, tiles: TileSet) -> Iterator[tuple[str, ...]]:
    spelling = ("", BLANK, *tiles.alphabet.letters).__getitem__
    for first in range(0, len(rows), _ROWS_AT_A_TIME):
        for row in rows[first : first + _ROWS_AT_A_TIME].tolist():
            yield tuple(map(spelling, filter(None, row)))


def count_tiles(rows: WordRows, tiles: TileSet) -> NDArray[np.uint8]:
    """Return how many of the blank and of each letter there are in each row."""
    counts, every = np.zeros((len(rows), len(tiles.counts) + 2), np.uint8), np.arange(len(rows))
    for place in range(rows.shape[1]):
        counts[every, rows[:, place]] += 1
    return counts[:, 1:].copy()


def ranks_of_counts(given: ArrayLike, tiles: TileSet) -> NDArray[np.int64]:
    """Return the table index of each leave in an array whose last axis counts the tiles."""
    counts, kinds = np.asarray(given), len(tiles.counts) + 1
    if counts.shape[-1:] != (kinds,) or counts.dtype.kind not in "iub":
        raise MalformedError(
            f"a leave is {kinds} whole numbers: its blanks, and each letter's count"
        )
    if counts.size and not 0 <= counts.min() <= counts.max() <= MAX_LEAVE_SIZE + 1:
        raise MalformedError(f"a count of tiles must be from 0 to {MAX_LEAVE_SIZE + 1}")
    ends = counts.cumsum(axis=-1, dtype=np.int16)
    if (ends[..., -1] > MAX_LEAVE_SIZE + 1).any():
        raise MalformedError(f"a rack has at most {MAX_LEAVE_SIZE + 1} tiles")
    steps = np.array([*leave_steps(tiles), [0] * len(leave_steps(tiles)[0])], np.int64)
    ranks = np.zeros(counts.shape[:-1], np.int64)
    for place in range(MAX_LEAVE_SIZE):
        ranks += steps[(ends <= place).sum(axis=-1), place]
    return np.where(ends[..., -1] > MAX_LEAVE_SIZE, 0, ranks)  # a whole rack is kept by a pass


def _table(values: NDArray[np.int16], tiles: TileSet) -> NDArray[np.int16]:
    table = np.zeros(leave_table_size(tiles), np.int16)
    table[every_rank(tiles)] = values
    return table
