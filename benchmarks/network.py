"""Benchmarks of the network: what an evaluation costs, and how true and how robust it is."""

import argparse
import time
from functools import partial
from random import Random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from timing import compare

from tilewright import (
    Engine,
    Move,
    Position,
    SelfPlayTurns,
    evaluate_turns,
    match,
    selfplay,
    selfplay_batches,
    selfplay_turns,
)
from tilewright.engine.evaluation import value_moves
from tilewright.kernel.move_values import MOVES_RANKED

CALIBRATION_GAMES = 60_000
OPPONENT_GAMES = {"greedy": 6000, "club": 6000, "erratic": 3000}


def evaluation(options: argparse.Namespace) -> None:
    engine, turns = Engine(), selfplay_turns(20, seed=1)
    contexts = [engine._context_for(turns.position(row)) for row in np.flatnonzero(turns.bag)]
    listed = [(context, context.best_moves(MOVES_RANKED)) for context in contexts]
    middles = [context.position for context in contexts if context.position.bag > 20][::4]

    def static_turn() -> float:
        played = selfplay(3000, seed=1, threads=1)
        return 1e9 * played.seconds / played.turns

    def candidate() -> float:
        started = time.perf_counter()
        count = sum(len(value_moves(context, moves)) for context, moves in listed)
        return 1e9 * (time.perf_counter() - started) / count

    def rollout(evaluator: str) -> float:
        work = {"candidates": 10, "plies": 2, "iterations": 100, "prune": False, "infer": False}
        runs = [engine.simulate(x, evaluator=evaluator, threads=1, seed=1, **work) for x in middles]
        return 1e9 * sum(run.seconds for run in runs) / sum(run.rollouts for run in runs)

    for label, cost in (
        ("Evaluating a candidate", candidate),
        ("Evaluating a rollout's end", lambda: rollout("network") - rollout("win-model")),
    ):
        compare(f"{label}, beside a static turn", cost, static_turn, options.rounds, "ns")


def bingo_lanes(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Count the places for seven tiles that go through one tile or hook one, and touch no other."""
    total = np.zeros(len(boards), np.int64)
    for tiles in (boards != 0, boards.swapaxes(1, 2) != 0):
        padded = np.pad(tiles, ((0, 0), (1, 1), (1, 1)))
        beside = (padded[:, :-2] | padded[:, 2:])[:, :, 1:-1] & ~tiles
        line = padded[:, 1:-1]
        for length in (7, 8):
            through, hooks = (
                sliding_window_view(x, length, axis=2).sum(axis=3, dtype=np.int8)
                for x in (tiles, beside)
            )
            has_free_ends = ~(line[:, :, : -length - 1] | line[:, :, length + 1 :])
            total += (has_free_ends & (through == length - 7) & (hooks == 8 - length)).sum((1, 2))
    return total


def win_chances(_: argparse.Namespace) -> None:
    """Compare win chances with results. A board is open or closed beside others of its turn."""
    engines = {"network": Engine(), "win model": Engine(network=False)}

    def columns(turns: SelfPlayTurns) -> NDArray[np.float64]:
        wins = [evaluate_turns(turns, engine=engine).win for engine in engines.values()]
        rows = np.stack([turns.turn, bingo_lanes(turns.board_after), turns.result, *wins])
        return rows[:, turns.bag > 0]

    turn, lanes, results, *wins = np.hstack(
        [*map(columns, selfplay_batches(CALIBRATION_GAMES, seed=4))]
    )
    lanes += np.random.default_rng(1).random(len(lanes))  # this breaks ties
    openness = np.zeros(len(lanes))
    for number in np.unique(turn):
        ranks = lanes[turn == number].argsort().argsort()
        openness[turn == number] = (ranks + 0.5) / len(ranks)
    boards = {
        "all boards": openness > 0,
        "most open": openness > 0.8,
        "most closed": openness < 0.2,
    }
    for name, predicted in zip(engines, wins, strict=True):
        tenths = np.minimum(predicted * 10, 9).astype(int)
        for label, chosen in boards.items():
            errors = [100 * (predicted - results)[chosen & (tenths == x)].mean() for x in range(10)]
            listed, worst = " ".join(f"{x:+.1f}" for x in errors), max(map(abs, errors))
            print(f"Win chances of the {name}, {label}: within {worst:.1f} points ({listed})")


def erratic(engine: Engine, position: Position) -> Move:
    """Make any one of the four best moves, which tells the opponent little about the rack."""
    return Random(position.to_cgp()).choice(engine.moves(position, 4)).move


def opponents(_: argparse.Namespace) -> None:
    """Play both `static` and `network` against robots that the network has never seen."""
    for name, side in (
        ("greedy", "greedy"),
        ("club", "club"),
        ("erratic", partial(erratic, Engine())),
    ):
        for level in ("static", "network"):
            played = match(level, side, OPPONENT_GAMES[name], seed=5)
            low, high = played.interval
            print(f"{level} against {name}: {played.win_rate:.1%} ({low:.1%} to {high:.1%})")


BENCHMARKS = (evaluation, win_chances, opponents)
