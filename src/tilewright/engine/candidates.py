"""Chooses the moves that are worth looking into."""

from collections import Counter
from collections.abc import Sequence

from tilewright.engine.encoding import EXCHANGE, PLAY, POINT, Coded
from tilewright.engine.workbench import Workbench

MOST_CANDIDATES = 1000
_FISHING_TILES = 2
_ALIKE = 2  # how many may differ only in the order of their tiles or in what a blank stands for


def choose_candidates(bench: Workbench, count: int, added: Sequence[Coded] = ()) -> list[Coded]:
    """`count` moves, and then any of the `added` that are not among them.

    Exchanges and small plays can simulate far better than their equity, so one place in ten is
    kept for each; and one for the pass where it may be right.
    """
    position = bench.position
    reserved = (count + 5) // 10
    special: list[Coded] = []
    if reserved:
        others = bench.find(reserved + 1, most_tiles=0)
        special += [move for move in others if move.kind == EXCHANGE][:reserved]
        special += _varied(bench.find(3 * reserved, most_tiles=_FISHING_TILES), reserved)
        if position.bag < position.rules.exchange_minimum or position.scoreless_turns > 2:
            special += bench.find(None, most_tiles=0)[-1:]
    best = [move for move in _varied(bench.find(3 * count), count) if move not in special]
    chosen = sorted(best[: count - len(special)] + special, key=lambda move: -move.equity)
    places = {identity(move) for move in chosen}
    return chosen + [move for move in added if identity(move) not in places]


def identity(move: Coded) -> tuple[object, ...]:
    return move[:5]


def _varied(moves: list[Coded], count: int) -> list[Coded]:
    seen: Counter[tuple[object, ...]] = Counter()

    def is_repeat(move: Coded) -> bool:
        likeness = (
            move.down,
            move.row,
            move.column,
            len(move.tiles),
            move.equity - POINT * move.score,
        )
        seen[likeness] += 1
        return move.kind == PLAY and seen[likeness] > _ALIKE

    return sorted(moves, key=is_repeat)[:count]
