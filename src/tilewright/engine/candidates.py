"""Chooses the candidate moves that a simulation or a pre-endgame looks into."""

from collections import Counter
from collections.abc import Sequence

from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import EXCHANGE, PLAY, POINT
from tilewright.kernel.records import EncodedMove

MAX_CANDIDATES = 1000
_FISHING_TILES = 2  # the most tiles in a play that is made for the sake of its draw
_MAX_NEAR_DUPLICATES = 2  # plays that differ only in the order of tiles, or in a blank's letter


def choose_candidates(
    context: SearchContext, count: int, added: Sequence[EncodedMove] = ()
) -> list[EncodedMove]:
    """Return `count` candidates, followed by any `added` moves that are not among them.

    Exchanges and small plays can simulate far better than their equity suggests, so one place in
    ten is kept for each kind. A place is also kept for the pass, where passing may be right.
    """
    position = context.position
    places_for_each = (count + 5) // 10
    reserved: list[EncodedMove] = []
    if places_for_each:
        others = context.best_moves(places_for_each + 1, max_tiles=0)
        small_plays = context.best_moves(3 * places_for_each, max_tiles=_FISHING_TILES)
        reserved += [move for move in others if move.kind == EXCHANGE][:places_for_each]
        reserved += _varied(small_plays, places_for_each)
        if position.bag < position.rules.exchange_minimum or position.scoreless_turns > 2:
            reserved += context.best_moves(None, max_tiles=0)[-1:]
    best = [move for move in _varied(context.best_moves(3 * count), count) if move not in reserved]
    chosen = sorted(best[: count - len(reserved)] + reserved, key=lambda move: -move.equity)
    keys = set(map(move_key, chosen))
    return chosen + [move for move in added if move_key(move) not in keys]


def move_key(move: EncodedMove) -> tuple[object, ...]:
    """Return what identifies a move, leaving out its score and equity."""
    return move[:5]


def _varied(moves: list[EncodedMove], count: int) -> list[EncodedMove]:
    """Return the first `count` moves, after sending near-duplicates of earlier plays to the end."""
    seen: Counter[tuple[object, ...]] = Counter()

    def is_repeat(move: EncodedMove) -> bool:
        leave_value = move.equity - POINT * move.score
        likeness = move.down, move.row, move.column, len(move.tiles), leave_value
        seen[likeness] += 1
        return move.kind == PLAY and seen[likeness] > _MAX_NEAR_DUPLICATES

    return sorted(moves, key=is_repeat)[:count]
