"""Decides who goes first in each game, so as to balance firsts and seconds."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilewright.tournament.models import EventSettings


@dataclass(slots=True)
class Meeting:
    """A game whose starter is known or wanted, or a forfeit that counts as a first or a second."""

    round: int
    first: int
    second: int  # 0 for a forfeit
    open: bool  # whether who starts is still to be decided
    is_drawn: bool = False  # the decision is that the players draw for it


class _Turn(NamedTuple):
    round: int
    is_first: bool
    opponent: int


def choose_starters(
    meetings: Sequence[Meeting],
    settings: EventSettings,
    numbers: dict[int, int],
    in_play: int,
    last_round: int,
) -> None:
    """Decide who starts each `open` game, in round order, whatever order they were entered in.

    `numbers` maps each player's id to their player number.
    """
    ordered = sorted(meetings, key=lambda x: (x.round, min(x.first, x.second)))
    turns, forfeits = defaultdict[int, list[_Turn]](list), Counter[int]()
    for game in ordered:
        if not game.second:
            forfeits[game.first] += 1
            turns[game.first].append(_Turn(game.round, forfeits[game.first] % 2 == 1, 0))
            continue
        if game.open:
            low, high = sorted((game.first, game.second))
            starter = _starter(settings, turns, *sorted((low, high), key=numbers.__getitem__))
            draws = settings.last_round_draw and game.round == last_round
            if starter is None and (draws or settings.start_rule == "draw"):
                game.is_drawn = True
                continue
            if starter is None:
                tossed = random.Random(f"{settings.seed} {game.round} {low}").random()
                starter = low if tossed >= 0.5 else high
            game.first, game.second = starter, low + high - starter
        turns[game.first].append(_Turn(game.round, True, game.second))
        turns[game.second].append(_Turn(game.round, False, game.first))
    ahead = [game for game in ordered if game.open and not game.is_drawn and game.round > in_play]
    if settings.start_rule == "meetings" and len({game.round for game in ahead}) > 1:
        balances = {id: sum(1 if x.is_first else -1 for x in own) for id, own in turns.items()}
        _even_out(ahead, balances)


def _starter(
    settings: EventSettings, turns: dict[int, list[_Turn]], one: int, other: int
) -> int | None:
    """Return who is due to start, or None if chance must decide. `one` has the lower number."""
    ours, theirs = _claim(settings, turns[one], other), _claim(settings, turns[other], one)
    if ours != theirs:
        return one if ours < theirs else other
    if settings.start_rule != "alternate":
        return None
    went, they_went = ({turn.round: turn.is_first for turn in turns[id]} for id in (one, other))
    differing = [round for round in went | they_went if went.get(round) != they_went.get(round)]
    if not differing:
        return None
    return other if went.get(max(differing)) else one


def _claim(settings: EventSettings, turns: list[_Turn], opponent: int) -> tuple[object, ...]:
    """Return a sort key for who should start: fewer firsts, more seconds, head to head, recency."""
    firsts = sum(turn.is_first for turn in turns)
    if settings.start_rule != "meetings":
        return firsts, firsts - len(turns)
    head_to_head = sum(turn.is_first for turn in turns if turn.opponent == opponent)
    return firsts, firsts - len(turns), head_to_head, [turn.is_first for turn in reversed(turns)]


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
