"""Self-play and matches between robots."""

import math
import time
from dataclasses import dataclass

from tilewright.engine.engine import Engine
from tilewright.files.fields import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import play_games
from tilewright.lab.batches import MOST_GAMES, Arena


@dataclass(frozen=True)
class SelfPlay:
    games: int
    turns: int
    seconds: float
    mean_score: float
    first_player_win_rate: float
    seed: int


@dataclass(frozen=True)
class Match:
    """From the first side's point of view. A tie is half a win."""

    games: int
    win_rate: float
    interval: tuple[float, float]  # 95%
    mean_scores: tuple[float, float]
    seconds: float
    seed: int


def selfplay(
    games: int,
    *,
    engine: Engine | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> SelfPlay:
    """Play the static robot against itself. With a seed, the result is the same on any machine."""
    check_range(games, 1, MOST_GAMES, "games")
    engine = engine or Engine()
    arena = Arena.open(engine, rules, seed, threads)
    leaves = arena.leaves(engine, "static")

    def play(deals: range) -> list[tuple[int, int, int]]:
        return play_games(arena.kit, arena.ending, leaves, leaves, arena.seed, deals)

    points, turns, wins = 0, 0, 0.0
    started = time.perf_counter()
    for batch in arena.run("Playing", range(games), play):
        for first, second, game_turns in batch:
            points += first + second
            turns += game_turns
            wins += _win(first, second)
    seconds = time.perf_counter() - started
    return SelfPlay(games, turns, seconds, points / (2 * games), wins / games, arena.seed)


def match(
    first: str,
    second: str,
    games: int,
    *,
    engines: tuple[Engine, Engine] | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Match:
    """Play two levels against each other: each deal twice, with the seats swapped."""
    check_range(games, 1, MOST_GAMES, "games")
    engines = engines or (Engine(), Engine())
    arena = Arena.open(engines[0], rules, seed, threads)
    ours, theirs = arena.leaves(engines[0], first), arena.leaves(engines[1], second)

    def play(deals: range) -> list[tuple[tuple[int, int, int], tuple[int, int, int]]]:
        starting = play_games(arena.kit, arena.ending, ours, theirs, arena.seed, deals)
        replying = play_games(arena.kit, arena.ending, theirs, ours, arena.seed, deals)
        return list(zip(starting, replying, strict=True))

    deals = (games + 1) // 2
    total, squares, our_points, their_points = 0.0, 0.0, 0, 0
    started = time.perf_counter()
    for batch in arena.run("Playing", range(deals), play, games_a_deal=2):
        for starting, replying in batch:
            share = (_win(starting[0], starting[1]) + _win(replying[1], replying[0])) / 2
            total += share
            squares += share * share
            our_points += starting[0] + replying[1]
            their_points += starting[1] + replying[0]
    return Match(
        games=2 * deals,
        win_rate=total / deals,
        interval=_interval(total, squares, deals),
        mean_scores=(our_points / (2 * deals), their_points / (2 * deals)),
        seconds=time.perf_counter() - started,
        seed=arena.seed,
    )


def _win(own: int, other: int) -> float:
    return 0.5 if own == other else float(own > other)


def _interval(total: float, squares: float, deals: int) -> tuple[float, float]:
    """The two games of a deal are not independent, so the deal is the unit. Two imagined deals,
    one won and one lost, keep a short or one-sided match from claiming certainty."""
    count = deals + 2
    mean = (total + 1) / count
    margin = 1.96 * math.sqrt(((squares + 1) / count - mean * mean) / (count - 1))
    seen = total / deals
    return min(max(mean - margin, 0.0), seen), max(min(mean + margin, 1.0), seen)
