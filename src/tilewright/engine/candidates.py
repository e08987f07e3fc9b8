"""Chooses the moves that are worth looking into."""

from collections import Counter
from collections.abc import Sequence

from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import EXCHANGE, PLAY, POINT
from tilewright.kernel.records import EncodedMove

MAX_CANDIDATES = 1000
_FISHING_TILES = 2
_MAX_NEAR_DUPLICATES = (
    2  # how many may differ only in the order of their tiles or in what a blank stands for
)


def choose_candidates(
    context: SearchContext, count: int, added: Sequence[EncodedMove] = ()
) -> list[EncodedMove]:
    """`count` moves, and then any of the `added` that are not among them.

    Exchanges and small plays can simulate far better than their equity, so one place in ten is
    kept for each; and one for the pass where it may be right.
    """
    position = context.position
    reserved = (count + 5) // 10
    special: list[EncodedMove] = []
    if reserved:
        others = context.best_moves(reserved + 1, max_tiles=0)
        special += [move for move in others if move.kind == EXCHANGE][:reserved]
        special += _varied(context.best_moves(3 * reserved, max_tiles=_FISHING_TILES), reserved)
        if position.bag < position.rules.exchange_minimum or position.scoreless_turns > 2:
            special += context.best_moves(None, max_tiles=0)[-1:]
    best = [move for move in _varied(context.best_moves(3 * count), count) if move not in special]
    chosen = sorted(best[: count - len(special)] + special, key=lambda move: -move.equity)
    places = {move_key(move) for move in chosen}
    return chosen + [move for move in added if move_key(move) not in places]


def move_key(move: EncodedMove) -> tuple[object, ...]:
    return move[:5]


def _varied(moves: list[EncodedMove], count: int) -> list[EncodedMove]:
    seen: Counter[tuple[object, ...]] = Counter()

    def is_repeat(move: EncodedMove) -> bool:
        likeness = (
            move.down,
            move.row,
            move.column,
            len(move.tiles),
            move.equity - POINT * move.score,
        )
        seen[likeness] += 1
        return move.kind == PLAY and seen[likeness] > _MAX_NEAR_DUPLICATES

    return sorted(moves, key=is_repeat)[:count]
