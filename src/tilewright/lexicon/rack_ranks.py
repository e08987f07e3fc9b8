"""Gives every rack of up to seven tiles a number (its rank), which indexes tables of racks.

Racks are ordered by size, and within a size by the combinatorial number system. The rank of a
sorted rack is the sum of one step for each of its tiles.
"""

from math import comb

from tilewright.tiles.tileset import RACK_SIZE


def rank_steps(kinds: int) -> list[list[int]]:
    """Return a table, by letter and place in a sorted rack, whose entries sum to its rank."""

    def step(kind: int, place: int) -> int:
        return comb(kind + place, place + 1) + comb(kinds + place - 1, place)

    return [[step(kind, place) for place in range(RACK_SIZE)] + [0] for kind in range(kinds)]


def rank_count(kinds: int, max_tiles: int) -> int:
    return comb(kinds + max_tiles, max_tiles)
