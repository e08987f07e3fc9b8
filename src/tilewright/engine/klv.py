"""Reads and writes KLV2 files of leave values, and reads the older KLV.

A file holds a word graph of sorted leaves, and then their values in the graph's order.
"""

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.leave_ranks import MAX_LEAVE_POINTS
from tilewright.errors import MalformedError
from tilewright.lexicon.graph import UntrustedGraph, build_word_graph
from tilewright.lexicon.rack_ranks import rank_count, rank_steps
from tilewright.lexicon.word_arrays import WordRows, lengths_of
from tilewright.tiles.tileset import RACK_SIZE, TileSet

MAX_LEAVE_SIZE = RACK_SIZE - 1
_MAX_KWG_NODES = 1 << 22


def parse_klv(content: bytes, kinds: int) -> dict[str, NDArray[np.int16]]:
    """Parse a KLV file into a table of leave `values`, and the `most` of each tile in a leave.

    Values are in hundredths of a point. A leave that the file lacks is worth nothing.
    """
    node_count = int.from_bytes(content[:4], "little")
    start = 8 + 4 * node_count
    count = int.from_bytes(content[start - 4 : start], "little")
    if not node_count or not count or len(content) - start not in (4 * count, 2 * count):
        raise MalformedError("this is not a whole KLV2 file: its length does not match its counts")
    if len(content) - start == 4 * count:
        values = np.frombuffer(content, "<f4", offset=start)
    else:
        values = np.frombuffer(content, "<i2", offset=start) / np.float32(256)
    if not (np.abs(values) <= MAX_LEAVE_POINTS).all():
        cause = f"a leave's value is not a number within {MAX_LEAVE_POINTS} points of 0"
        raise MalformedError(cause)
    graph = UntrustedGraph.from_kwg(np.frombuffer(content, "<u4", node_count, 4), first_letter=0)
    leaves = graph.rows(int(graph.child[0]), kinds, RACK_SIZE)
    if len(leaves) != count:
        raise MalformedError(f"it is damaged: it has {len(leaves):,} leaves but {count:,} values")
    if ((leaves[:, 1:] < leaves[:, :-1]) & (leaves[:, 1:] != 0)).any():
        raise MalformedError("it is damaged: a leave's tiles are out of order")
    short = leaves[:, MAX_LEAVE_SIZE] == 0
    table = np.zeros(rank_count(kinds, MAX_LEAVE_SIZE), np.int16)
    leaves, values = leaves[short], values[short]
    table[ranks_of(leaves, kinds)] = np.round(values * 100)
    most = [(leaves == kind).sum(axis=1).max(initial=0) for kind in range(1, kinds + 1)]
    return {"values": table, "most": np.array(most, np.int16)}


def format_klv(table: NDArray[np.int16], tiles: TileSet) -> bytes:
    leaves = np.concatenate(leaves_by_size(tiles)[1:])
    leaves = leaves[np.argsort(leaves.view(f"S{MAX_LEAVE_SIZE}")[:, 0], kind="stable")]
    own = build_word_graph(leaves, lengths_of(leaves), with_gaddag=False)
    if len(own) > _MAX_KWG_NODES:
        raise MalformedError("this tile set has too many leaves for a KLV2 file")
    letters = np.maximum(own & 63, 1) - 1
    nodes = letters << 24 | (own >> 6 & 3) << 22 | own >> 8
    values = table[ranks_of(leaves, len(tiles.counts) + 1)] / 100
    return b"".join(
        len(part).to_bytes(4, "little") + part.tobytes()
        for part in (nodes.astype("<u4"), values.astype("<f4"))
    )


def leaves_by_size(tiles: TileSet) -> list[WordRows]:
    """List every leave that the tile set allows, by size, as sorted rows with the blank as 1."""
    found = [np.zeros((1, MAX_LEAVE_SIZE), np.uint8)]
    for size in range(MAX_LEAVE_SIZE):
        shorter, longer = found[-1], []
        for number, count in enumerate((tiles.blanks, *tiles.counts), 1):
            may_add = (shorter[:, size - 1] <= number) & ((shorter == number).sum(axis=1) < count)
            longer.append(shorter[may_add])
            longer[-1][:, size] = number
        found.append(np.concatenate(longer))
    return found


def ranks_of(rows: WordRows, kinds: int) -> NDArray[np.int64]:
    steps = np.array([[0] * (RACK_SIZE + 1), *rank_steps(kinds)], np.int64)
    ranks = np.zeros(len(rows), np.int64)
    for place in range(rows.shape[1]):
        ranks += steps[rows[:, place], place]
    return ranks
