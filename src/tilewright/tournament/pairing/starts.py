"""Decides who goes first in each game, so as to balance firsts and seconds."""

import random
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Meeting:
    round: int
    first: int
    second: int
    open: bool  # whether who starts is still to be decided


def choose_starters(meetings: Sequence[Meeting], seed: int, in_play: int) -> None:
    """Decide who starts each `open` game, in round order, whatever order they were entered in."""
    ordered = sorted(meetings, key=lambda x: (x.round, min(x.first, x.second)))
    turns: dict[int, list[tuple[bool, int]]] = defaultdict(list)  # whether first, and against whom
    for game in ordered:
        if game.open:
            low, high = sorted((game.first, game.second))
            claims = _claim(turns[low], high), _claim(turns[high], low)
            tossed = claims[0] == claims[1] and random.Random(f"{seed} {game.round} {low}").random()
            low_starts = claims[0] < claims[1] or tossed >= 0.5
            game.first, game.second = (low, high) if low_starts else (high, low)
        turns[game.first].append((True, game.second))
        turns[game.second].append((False, game.first))
    ahead = [game for game in ordered if game.open and game.round > in_play]
    if len({game.round for game in ahead}) > 1:
        balances = {id: sum(1 if first else -1 for first, _ in own) for id, own in turns.items()}
        _even_out(ahead, balances)


def _claim(turns: list[tuple[bool, int]], opponent: int) -> tuple[object, ...]:
    """Return a sort key for who should start: fewer firsts, more seconds, head to head, recency."""
    firsts = sum(first for first, _ in turns)
    head_to_head = sum(first for first, other in turns if other == opponent)
    return firsts, firsts - len(turns), head_to_head, [first for first, _ in reversed(turns)]


def _even_out(games: list[Meeting], balances: dict[int, int]) -> None:
    """Swap starters in future games, to bring each player's firsts and seconds within one."""
    theirs = defaultdict(list)
    for game in reversed(games):
        theirs[game.first].append(game)
        theirs[game.second].append(game)
    for player in sorted(theirs):
        while abs(balances[player]) > 1:
            sign = 1 if balances[player] > 0 else -1
            chains, waiting, end = {player: list[Meeting]()}, deque([player]), None
            while waiting and end is None:
                here = waiting.popleft()
                for game in theirs[here]:
                    near, far = (game.first, game.second)[::sign]
                    if near == here and far not in chains:
                        chains[far] = [*chains[here], game]
                        waiting.append(far)
                        if end is None and sign * balances[far] < 0:
                            end = far
            if end is None:
                break
            for game in chains[end]:
                game.first, game.second = game.second, game.first
            balances[player] -= 2 * sign
            balances[end] += 2 * sign
