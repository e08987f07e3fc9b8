"""Finds the two sides of each game in a division of a .TOU file.

They are usually in the same column. But those who prepare these files often delete the rounds that
a player missed, which moves that player's later games to the left.
"""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from tilewright.tournament.files.tou.lines import TouCell, TouRow, mark_for


class TouSide(NamedTuple):
    """One cell of a division, with the line and column in which it stands."""

    player: int  # counted from 1
    column: int  # counted from 1
    cell: TouCell


class TouGame(NamedTuple):
    """A game with both players' sides, or a single side that no opponent's line matches."""

    round: int
    sides: tuple[TouSide, ...]


def agreement(rows: Sequence[TouRow]) -> tuple[int, int]:
    """Count the cells whose opponent names the player back, and all cells that name an opponent."""
    named = [side for side in _sides(rows) if side.cell.opponent not in (0, side.player)]
    return sum(_is_named_back(rows, side) for side in named), len(named)


def marks_agree(ours: TouCell, theirs: TouCell) -> bool:
    marks = mark_for(ours.score, theirs.score), mark_for(theirs.score, ours.score)
    return (ours.mark, theirs.mark) == marks


def match_games(rows: Sequence[TouRow]) -> list[TouGame]:
    """Join the players' cells into games, and give each game and each unmatched cell a round."""
    meetings: dict[tuple[int, int], list[TouSide]] = defaultdict(list)
    for side in _sides(rows):
        meetings[side.player, side.cell.opponent].append(side)
    longest = max((len(row.cells) for row in rows), default=0)
    games: list[tuple[TouSide, ...]] = []
    for (player, other), ours in meetings.items():
        if player < other and (theirs := meetings.get((other, player))):
            has_gaps = min(len(rows[n - 1].cells) for n in (player, other)) < longest
            games += (has_gaps and _in_order(ours, theirs)) or _by_column(ours, theirs)
    matched = {side for game in games for side in game}
    alone = [(side,) for side in _sides(rows) if side not in matched]
    return _in_rounds([*games, *alone])


def _sides(rows: Sequence[TouRow]) -> list[TouSide]:
    return [
        TouSide(player, column, cell)
        for player, row in enumerate(rows, 1)
        for column, cell in enumerate(row.cells, 1)
    ]


def _is_named_back(rows: Sequence[TouRow], side: TouSide) -> bool:
    cells = rows[side.cell.opponent - 1].cells if side.cell.opponent <= len(rows) else []
    return side.column <= len(cells) and cells[side.column - 1].opponent == side.player


def _by_column(ours: list[TouSide], theirs: list[TouSide]) -> list[tuple[TouSide, ...]]:
    columns = {side.column: side for side in theirs}
    return [(side, columns[side.column]) for side in ours if side.column in columns]


def _in_order(ours: list[TouSide], theirs: list[TouSide]) -> list[tuple[TouSide, ...]]:
    """Join two players' cells against each other in order, if their counts and winners agree."""
    games: list[tuple[TouSide, ...]] = list(zip(ours, theirs, strict=False))
    agreed = len(ours) == len(theirs) and all(marks_agree(a.cell, b.cell) for a, b in games)
    return games if agreed else []


def _in_rounds(found: list[tuple[TouSide, ...]]) -> list[TouGame]:
    """Give each game the earliest round that follows both its players' earlier games."""
    at = {(side.player, side.column): sides for sides in found for side in sides}
    earlier = {
        sides: [at[x.player, x.column - 1] for x in sides if x.column > 1] for sides in found
    }
    try:
        order = list(TopologicalSorter(earlier).static_order())
    except CycleError:  # the lines disagree about the order of the games
        order = sorted(found, key=lambda sides: max(side.column for side in sides))
    last: dict[int, int] = defaultdict(int)
    placed = []
    for sides in order:
        round = 1 + max(last[side.player] for side in sides)
        last.update((side.player, round) for side in sides)
        placed.append(TouGame(round, sides))
    return sorted(placed)
