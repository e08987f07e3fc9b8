"""Chooses the candidate moves that a simulation or a pre-endgame looks into."""

from collections import Counter
from collections.abc import Sequence

from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import EXCHANGE, PASS, PLAY, POINT, move_key
from tilewright.engine.evaluation import network_for, rank_moves
from tilewright.kernel.records import EncodedMove

MAX_CANDIDATES = 1000
_MOVES_FOR_THE_NETWORK = 128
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
    best = [move for move in _varied(_promising(context, count), count) if move not in reserved]
    chosen = sorted(best[: count - len(reserved)] + reserved, key=lambda move: -move.equity)
    keys = set(map(move_key, chosen))
    return chosen + [move for move in added if move_key(move) not in keys]


def _promising(context: SearchContext, count: int) -> list[EncodedMove]:
    """List more than `count` good moves, in the order in which they deserve a place.

    The network brings in blocks and setups. Static equity keeps every fourth place, in case the
    network has misjudged a move.
    """
    if not network_for(context):
        return context.best_moves(3 * count)
    moves = context.best_moves(max(3 * count, _MOVES_FOR_THE_NETWORK))
    by_network = {move: at for at, (move, _, _) in enumerate(rank_moves(context, moves))}
    # One of static equity's moves goes in after every third of the network's.
    places = {move: min(by_network[move], 3 * at + 0.5) for at, move in enumerate(moves)}
    return sorted(moves, key=lambda move: (move.kind == PASS, places[move]))


def _varied(moves: list[EncodedMove], count: int) -> list[EncodedMove]:
    """Return the first `count` moves, after sending near-duplicates of earlier plays to the end."""
    seen: Counter[tuple[object, ...]] = Counter()

    def is_repeat(move: EncodedMove) -> bool:
        leave_value = move.equity - POINT * move.score
        likeness = move.down, move.row, move.column, len(move.tiles), leave_value
        seen[likeness] += 1
        return move.kind == PLAY and seen[likeness] > _MAX_NEAR_DUPLICATES

    return sorted(moves, key=is_repeat)[:count]
