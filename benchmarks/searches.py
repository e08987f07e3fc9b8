"""Benchmarks of the searches, on positions from static games with fixed seeds."""

import argparse
import tempfile
from itertools import count, islice
from pathlib import Path
from statistics import median

from magpie import Magpie
from timing import TILEWRIGHT, compare, peak_megabytes, seconds

from tilewright import Engine, Game, Position, Rules

ENDGAMES = 300


def static_game(engine: Engine, seed: int, until_bag: int = -1) -> Game:
    game = Game(rules=Rules(challenge="void"), seed=seed)
    while not game.over and game.position().bag > until_bag:
        game.play(engine.best(game.position()).move)
    return game


def positions(engine: Engine, bag: int, number: int) -> list[Position]:
    found = (static_game(engine, seed, bag).position() for seed in range(number))
    return [Position(one.board, one.racks, one.scores) for one in found]


def simulation(options: argparse.Namespace) -> None:
    engine = Engine()
    middles = positions(engine, 50, 12)

    def rate(threads: int = 1, each: int = 500) -> float:
        work = {"candidates": 10, "plies": 2, "iterations": each, "prune": False}
        runs = [engine.simulate(one, threads=threads, **work) for one in middles]
        return sum(run.rollouts for run in runs) / sum(run.seconds for run in runs)

    compare(
        "Simulation on two threads, beside one",
        lambda: rate(2, 2000),
        lambda: rate(1, 2000),
        options.rounds,
        "rollouts/s",
    )
    if options.magpie:
        peer = Magpie(options.magpie)
        lines = [one.to_cgp().partition(" cr ")[0] for one in middles]
        compare(
            "Simulation on one thread, beside MAGPIE",
            rate,
            lambda: peer.rollouts_per_second(lines, 10, 500),
            options.rounds,
            "rollouts/s",
        )


def endgames(_: argparse.Namespace) -> None:
    engine = Engine()
    endings = positions(engine, 0, ENDGAMES)
    solved = [engine.endgame(one, top=1, threads=1) for one in endings]
    for limit in (0.1, 1, 15):
        proven = sum(one.proven and one.seconds <= limit for one in solved)
        print(f"Endgames proven within {limit} s on one thread: {proven} of {ENDGAMES}")
    print(f"Their median time: {1000 * median(one.seconds for one in solved):.0f} ms")
    slow = [
        (x, one) for x, one in zip(endings, solved, strict=True) if one.proven and one.seconds > 1
    ]
    if slow:
        gain = median(one.seconds / engine.endgame(x, top=1, threads=2).seconds for x, one in slow)
        print(f"Two threads beside one, on the {len(slow)} proven in over 1 s: {gain:.2f}x")


def reviews(options: argparse.Namespace) -> None:
    engine, times = Engine(), []
    games = (static_game(engine, seed) for seed in count())
    with tempfile.TemporaryDirectory() as folder:
        for game in islice((one for one in games if len(one.turns) == 25), options.rounds):
            game.write(file := Path(folder, "game.gcg"))
            times.append(seconds([*TILEWRIGHT, "review", str(file)]))
    print(f"Review of 25 turns: {median(times):.1f} s ({min(times):.1f} to {max(times):.1f})")


def search_memory(_: argparse.Namespace) -> None:
    engine = Engine()
    hard = (
        x for x in positions(engine, 0, ENDGAMES) if not engine.endgame(x, top=1, seconds=8).proven
    )
    for command, position in (
        ("sim", positions(engine, 50, 1)[0]),
        ("pre-endgame", positions(engine, 7, 1)[0]),
        ("endgame", next(hard)),
    ):
        peak = peak_megabytes([*TILEWRIGHT, command, position.to_cgp()])
        print(f"Peak memory of `{command}`: {peak}")


BENCHMARKS = (simulation, endgames, reviews, search_memory)
