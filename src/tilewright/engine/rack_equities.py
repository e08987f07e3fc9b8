"""Finds the best equity of many racks on one board, on all of a search pool's threads."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.context import SearchContext
from tilewright.engine.draws import TileRows
from tilewright.engine.search_pool import SearchPool
from tilewright.kernel import rack_equities as kernel
from tilewright.kernel.records import EncodedMove

BEST_EQUITY, OBSERVED_EQUITY, SUBRACK = range(3)  # the columns of the results


def evaluate_racks(
    context: SearchContext,
    racks: TileRows,
    pool: SearchPool,
    until: float,
    *,
    play: EncodedMove | None = None,
    exchanged: int = 0,
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """Find each rack's best equity. Return the rows of results, and a mask of those done in time.

    A row has the rack's best equity, the equity of the move really made, and a bit mask of its
    tiles. That move is `play`, or else the rack's best exchange of `exchanged` tiles.
    """
    results, done = np.zeros((len(racks), 3), np.int32), np.zeros(len(racks), bool)
    tables, board, bag = context.tables, context.board, context.position.bag

    def work(first: int, end: int, halt: bytearray) -> None:
        count = kernel.evaluate_racks(
            tables,
            context.leaves,
            board=board,
            bag=bag,
            play=play,
            exchanged=exchanged,
            racks=racks[first:end],
            results=results[first:end],
            halt=halt,
        )
        done[first : first + count] = True

    size = len(racks) // pool.threads + 1
    pool.run([partial(work, at, at + size) for at in range(0, len(racks), size)], until)
    return results, done
