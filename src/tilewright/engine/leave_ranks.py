"""The layout of a table of leave values: a leave's rank is its index, and values are integers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import SupportsFloat

from tilewright.errors import MalformedError, quoted
from tilewright.lexicon.rack_ranks import rank_count, rank_steps
from tilewright.tiles.tileset import RACK_SIZE, TileSet

MAX_LEAVE_POINTS = 327  # in hundredths, this fits 16 bits
MAX_LETTERS_WITH_LEAVES = 44
_KINDS_OF_LARGE_ALPHABET = 32


def leave_kinds(tiles: TileSet) -> list[int]:
    """Return the number that stands for the blank and for each letter in a table of leaves.

    Each tile has its own number, unless the alphabet is too large for a table. Then the rarest
    neighbours in the alphabet share numbers, and so share leave values.
    """
    if len(tiles.counts) <= MAX_LETTERS_WITH_LEAVES:
        return list(range(len(tiles.counts) + 1))
    groups = [[count] for count in tiles.counts]
    while len(groups) > _KINDS_OF_LARGE_ALPHABET:
        at = min(range(len(groups) - 1), key=lambda at: sum(groups[at] + groups[at + 1]))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return [0, *(kind for kind, group in enumerate(groups, 1) for _ in group)]


@lru_cache(maxsize=8)
def leave_steps(tiles: TileSet) -> list[list[int]]:
    """Return what each tile adds to a leave's table index, by its place in the sorted leave."""
    kinds = leave_kinds(tiles)
    steps = rank_steps(kinds[-1] + 1)
    return [steps[kind] for kind in kinds]


def leave_rank(tiles: TileSet, kinds: Iterable[int]) -> int:
    """Return the index of a sorted, encoded leave in a table of leave values."""
    steps = leave_steps(tiles)
    return sum(steps[kind][place] for place, kind in enumerate(kinds))


def leave_table_size(tiles: TileSet) -> int:
    return rank_count(leave_kinds(tiles)[-1] + 1, RACK_SIZE - 1)


def count_leaves(tiles: TileSet) -> int:
    """Return how many different leaves of one to six tiles the tile set allows."""
    by_size = [1] + [0] * (RACK_SIZE - 1)
    for count in (tiles.blanks, *tiles.counts):
        by_size = [sum(by_size[max(size - count, 0) : size + 1]) for size in range(RACK_SIZE)]
    return sum(by_size[1:])


def checked_value(leave: str, points: SupportsFloat) -> int:
    """Return a leave's value as a table holds it, in hundredths of a point, or refuse it."""
    with suppress(TypeError, ValueError, OverflowError):
        if abs(number := float(points)) <= MAX_LEAVE_POINTS:
            return round(number * 100)
    raise MalformedError(
        f"the value of {quoted(leave)} must be a number within {MAX_LEAVE_POINTS} points of 0, "
        f"not {quoted(points)}"
    )
