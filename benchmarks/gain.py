"""Measures the win chance that each chooser gains in a move, over static play.

Each chooser picks a move in the same positions from self-play. Where that is not static play's
move, both are played to the end on the same draws, with the opponent's true leave.
"""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import combinations, islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event

import numpy as np
from choosers import SYNTAX, Chooser, EngineProcess
from numpy.typing import NDArray
from stored_results import StoredResults, digest, positive, run_resumable

from tilewright import Exchange, InputError, Position, selfplay_batches
from tilewright.engine.workers import Workers
from tilewright.tiles.tileset import RACK_SIZE

BANDS = ((1, 7), (8, 19), (20, 49), (50, 86))
_SHARE_OF_TURNS = 1 / 8  # so that a game gives only two or three positions
Processes = dict[str | None, EngineProcess]  # by their Python


@dataclass(frozen=True)
class Sample:
    """A position as its player saw it, with static play's move and what the opponent had kept."""

    position: Position
    static_move: str
    opponent_leave: tuple[str, ...]

    @property
    def key(self) -> str:
        return digest(self.position._with_clues_in_cgp().to_cgp(), self.opponent_leave)


def samples(seed: int, low: int, high: int) -> Iterator[Sample]:
    """Yield seeded positions without end. Those of a narrower range are among a wider one's."""
    rng = np.random.default_rng(seed)
    for turns in selfplay_batches(10**9, 200, seed=seed, threads=1):
        chosen = rng.random(len(turns)) < _SHARE_OF_TURNS
        for at in np.flatnonzero(chosen & (low <= turns.bag) & (turns.bag <= high)):
            kept = np.repeat(turns.tiles, turns.leave[at - 1]) if turns.turn[at] > 1 else ()
            position = turns.position(at)
            yield Sample(position, normalised(position, turns.move(at)), tuple(map(str, kept)))


def normalised(position: Position, given: object) -> str:
    move = position._placed(given)
    return str(Exchange(tuple(sorted(move.tiles))) if isinstance(move, Exchange) else move)


class Yardstick:
    """Finds each chooser's gain in a position, working out only what is not stored yet."""

    def __init__(self, options: argparse.Namespace, stack: ExitStack) -> None:
        self._options = options
        self._choosers = [
            None if x.endswith(".jsonl") else Chooser.parse(x) for x in options.choosers
        ]
        pythons = {options.judge, *(x.python for x in self._choosers if x)}
        self._idle: SimpleQueue[Processes] = SimpleQueue()
        for _ in range(options.jobs):
            processes = {
                python: stack.enter_context(closing(EngineProcess(python, options.folder)))
                for python in pythons
            }
            self._idle.put(processes)
        self.names, self.choices = [], []
        for text, chooser in zip(options.choosers, self._choosers, strict=True):
            self.names.append(chooser.name if chooser else Path(text).stem)
            if chooser:
                sources = chooser.sources(processes[chooser.python])
                self.choices.append(StoredResults.of(options.folder, chooser.name, *sources))
            else:
                self.choices.append(StoredResults(options.folder / text))
        judge = processes[options.judge].ask("fingerprint")
        self._played_out = StoredResults.of(options.folder, "played-out", judge, options.play_outs)
        self._solved = StoredResults.of(options.folder, "solved", judge, options.solve)

    def measure(self, batch: list[Sample], _: Event) -> list[tuple[float, bool, float]]:
        """Return each chooser's gain, whether it left static play's move, and its time."""
        [sample], processes = batch, self._idle.get()
        try:
            chosen = [self._choice(at, sample, processes) for at in range(len(self.names))]
            gains = self._gains(sample, [x["move"] for x in chosen], processes[self._options.judge])
        finally:
            self._idle.put(processes)
        return [(gains[x["move"]], x["move"] != sample.static_move, x["seconds"]) for x in chosen]

    def _choice(self, at: int, sample: Sample, processes: Processes) -> dict:
        chooser, stored, key = self._choosers[at], self.choices[at], sample.key
        if stored.get(key) is None:
            if chooser is None:
                raise InputError(
                    "it has no move for one of these positions", source=str(stored.path)
                )
            choice = chooser.choose(processes[chooser.python], sample.position, int(key[:8], 16))
            stored.put(key, choice | {"move": normalised(sample.position, choice["move"])})
        return stored.get(key)

    def _gains(self, sample: Sample, moves: list[str], judge: EngineProcess) -> dict[str, float]:
        seconds = self._options.solve if sample.position.bag <= RACK_SIZE else 0
        stored, key = self._solved if seconds else self._played_out, sample.key
        others = sorted(set(moves) - {sample.static_move})
        if missing := [move for move in others if stored.get(f"{key} {move}") is None]:
            static_win, *wins = judge.ask(
                "judge",
                cgp=sample.position.with_opponent(sample.opponent_leave).to_cgp(),
                moves=[sample.static_move, *missing],
                games=self._options.play_outs,
                seconds=seconds,
                seed=int(key[8:], 16),  # not the choosers' seed, or they would see the same draws
            )
            for move, win in zip(missing, wins, strict=True):
                stored.put(f"{key} {move}", round(100 * (win - static_win), 4))
        return {sample.static_move: 0} | {move: stored.get(f"{key} {move}") for move in others}


def mean_and_error(values: NDArray[np.float64]) -> str:
    return f"{values.mean():.3f} ± {values.std(ddof=1) / np.sqrt(len(values)):.3f}"


def ratio_and_error(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> str:
    """Give a ratio of paired means by the delta method, unless the divisor might be 0."""
    root = np.sqrt(len(ours))
    if theirs.mean() <= 2 * theirs.std(ddof=1) / root:
        return "-"
    ratio = ours.mean() / theirs.mean()
    return f"{ratio:.2f} ± {(ours - ratio * theirs).std(ddof=1) / root / theirs.mean():.2f}"


def report(names: list[str], bags: NDArray[np.int64], results: NDArray[np.float64]) -> None:
    """Print a table from results by position, chooser, and the three figures of `measure`."""
    bands = {f"Bag {low}-{high}": (low <= bags) & (bags <= high) for low, high in BANDS}
    groups = {"All": bags > 0} | {name: rows for name, rows in bands.items() if rows.sum() > 1}
    gains = results[:, :, 0].T
    table = [
        ["Points of win chance a move", *groups, "Not static's", "Seconds"],
        ["Positions", *(f"{rows.sum():,}" for rows in groups.values())],
    ]
    for at, name in enumerate(names):
        _, differs, seconds = results[:, at].mean(axis=0)
        figures = (mean_and_error(gains[at, rows]) for rows in groups.values())
        table.append([name, *figures, f"{differs:.0%}", f"{seconds:.3f}"])
    for first, second in combinations(range(len(names)), 2):
        pairs = [(gains[second, rows], gains[first, rows]) for rows in groups.values()]
        differences = (mean_and_error(ours - theirs) for ours, theirs in pairs)
        table.append([f"{names[second]} - {names[first]}", *differences])
        table.append([f"{names[second]} / {names[first]}", *(ratio_and_error(*x) for x in pairs)])
    width = max(len(row[0]) for row in table)
    for label, *cells in table:
        print(label.ljust(width), *(cell.rjust(15) for cell in cells))


def run(options: argparse.Namespace) -> None:
    if options.positions < 2:
        raise InputError("a standard error needs at least two positions")
    with closing(samples(options.seed, *options.bag)) as endless:
        chosen = list(islice(endless, options.positions))
    with Workers(options.jobs) as workers, ExitStack() as stack:
        yardstick = Yardstick(options, stack)
        measured = workers.run("Measuring", yardstick.measure, ([x] for x in chosen), len(chosen))
        results = np.array([figures for _, figures in measured], float)
    report(yardstick.names, np.array([x.position.bag for x in chosen]), results)
    for name, choices in zip(yardstick.names, yardstick.choices, strict=True):
        print(f"The moves of {name} are in {choices.path.name}")


def bag_range(text: str) -> tuple[int, int]:
    low, dash, high = text.partition("-")
    most = BANDS[-1][1]
    bounds = int(low), int(high or most) if dash else int(low)
    if not 1 <= bounds[0] <= min(bounds[1], most):
        raise argparse.ArgumentTypeError(f"write a range from 1 to {most}, such as 8-19 or 8-")
    return bounds


def main() -> None:
    stored = "A .jsonl file of the folder stands for the chooser whose moves it holds."
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"{SYNTAX} {stored}")
    parser.add_argument("choosers", nargs="+", metavar="CHOOSER")
    parser.add_argument("--positions", type=positive, default=4000)
    parser.add_argument("--bag", type=bag_range, default="8-", help="such as 1-7; by default 8-")
    parser.add_argument("--play-outs", type=positive, default=600, help="games for each move")
    parser.add_argument(
        "--solve",
        type=float,
        default=1,
        metavar="SECONDS",
        help="with under 8 in the bag, solve each move's endgames for this long; 0 plays them out",
    )
    parser.add_argument(
        "--judge",
        metavar="PYTHON",
        help="play out with this copy, whose results outlast your edits",
    )
    run_resumable(parser, run)


if __name__ == "__main__":
    main()
