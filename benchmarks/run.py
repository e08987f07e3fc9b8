"""Measures Tilewright's speed and memory. Run it on an idle machine; see docs/performance.md."""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import archive
import clubs
import explanations
import live
import live_boards
import network
import publishing
import research
import searches
import serving
import studying
import tournaments
from magpie import LargeBoardMagpie, Magpie
from timing import TILEWRIGHT, compare, peak_megabytes, seconds

from tilewright import Lexicon
from tilewright.engine.leaves import default_leaves
from tilewright.tiles.catalogue import tile_sets

POSITION = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ?DEGOUW/ 0/10 0"
GAMES = 20_000


def start_selfplay(games: int, *more: str, threads: int = 1, vectors: str = "") -> subprocess.Popen:
    arguments = ["selfplay", f"--games={games}", f"--threads={threads}", "--seed=1", "--json"]
    environment = os.environ | {"TILEWRIGHT_VECTORS": vectors}
    return subprocess.Popen(
        [*TILEWRIGHT, *arguments, *more], stdout=subprocess.PIPE, env=environment
    )


def games_per_second(process: subprocess.Popen) -> float:
    result = json.loads(process.communicate()[0])
    return result["games"] / result["seconds"]


def versus(options: argparse.Namespace) -> None:
    if options.magpie is None:
        print("Beside MAGPIE: skipped, since --magpie was not given")
        return
    peer = Magpie(options.magpie)
    compare(
        "Self-play on one thread, beside MAGPIE",
        lambda: games_per_second(start_selfplay(GAMES, f"--leaves={peer.leaves}")),
        peer.games_per_second,
        options.rounds,
        "games/s",
    )


def threads(options: argparse.Namespace) -> None:
    """Compare two threads with two processes, and processes with processes to show the noise.

    Both processes are loaded first, or one would have the machine to itself for a while.
    """
    command = [sys.executable, str(Path(__file__).with_name("worker.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}

    def rate(threads: int, *workers: subprocess.Popen) -> float:
        for worker in workers:
            print(GAMES // 4 * threads, threads, file=worker.stdin)
        return sum(float(worker.stdout.readline()) for worker in workers)

    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        processes = partial(rate, 1, one, other)
        processes()
        for label, ours in (("threads", partial(rate, 2, one)), ("processes", processes)):
            rounds = 15 * options.rounds
            compare(f"Two {label}, beside two processes", ours, processes, rounds, "games/s")


def vectors(options: argparse.Namespace) -> None:
    for build in ("ssse3", "baseline") if platform.machine() in ("x86_64", "AMD64") else ():
        compare(
            f"The {build} build, beside the fastest",
            lambda build=build: games_per_second(start_selfplay(GAMES // 10, vectors=build)),
            lambda: games_per_second(start_selfplay(GAMES // 2)),
            options.rounds,
            "games/s",
        )


def large_board(options: argparse.Namespace) -> None:
    def ours() -> float:
        return games_per_second(start_selfplay(GAMES // 10, "--board=super"))

    label = "Self-play on the 21x21 board, beside"
    compare(f"{label} the standard one", ours, english, options.rounds, "games/s")
    if options.magpie_21:
        leaves = default_leaves(Lexicon.load("open"), tile_sets()["super"])
        peer = LargeBoardMagpie(options.magpie_21, leaves)
        compare(f"{label} MAGPIE", ours, peer.games_per_second, options.rounds, "games/s")


def large_alphabet(options: argparse.Namespace) -> None:
    if options.polish is None:
        print("Self-play in Polish: skipped, since --polish was not given")
        return
    seconds([*TILEWRIGHT, "lexicon", "add", str(options.polish), "--name=PL", "--tiles=polish"])
    one_game = [*TILEWRIGHT, "selfplay", "--games=1", "--lexicon=PL"]
    print(f"First use of the Polish list, on all cores: {seconds(one_game):.0f} s")
    print(f"Peak memory in self-play in Polish: {peak_megabytes(one_game)}")
    compare(
        "Self-play in Polish, beside English",
        lambda: games_per_second(start_selfplay(GAMES // 4, "--lexicon=PL")),
        english,
        options.rounds,
        "games/s",
    )


def english() -> float:
    return games_per_second(start_selfplay(GAMES // 4))


def memory(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as empty:
        for label, home in (("", os.environ["TILEWRIGHT_HOME"]), (", building its tables", empty)):
            peak = peak_megabytes(
                [*TILEWRIGHT, "selfplay", f"--games={GAMES}"], TILEWRIGHT_HOME=home
            )
            print(f"Peak memory in self-play on all cores{label}: {peak}")


def first_use(options: argparse.Namespace) -> None:
    def once() -> float:
        with tempfile.TemporaryDirectory() as empty:
            return seconds([*TILEWRIGHT, "moves", POSITION], TILEWRIGHT_HOME=empty)

    print(f"First use of the bundled list: {median(once() for _ in range(options.rounds)):.1f} s")


def start_up(options: argparse.Namespace) -> None:
    imports = [sys.executable, "-c", "import typer, rich, numpy"]
    for command in (["moves", POSITION], ["judge", "QI", "ZYZZYVA"]):
        compare(
            f"`{command[0]}`, beside importing Typer, Rich and NumPy",
            lambda command=command: 1000 * seconds([*TILEWRIGHT, *command]),
            lambda: 1000 * seconds(imports),
            7 * options.rounds,
            "ms",
        )


def main() -> None:
    own = (versus, threads, vectors, large_board, large_alphabet, memory, first_use, start_up)
    every = (
        *own,
        *research.BENCHMARKS,
        *searches.BENCHMARKS,
        *explanations.BENCHMARKS,
        *network.BENCHMARKS,
        *serving.BENCHMARKS,
        *live.BENCHMARKS,
        *live_boards.BENCHMARKS,
        *tournaments.BENCHMARKS,
        *publishing.BENCHMARKS,
        *studying.BENCHMARKS,
        *clubs.BENCHMARKS,
        *archive.BENCHMARKS,
    )
    benchmarks = {benchmark.__name__: benchmark for benchmark in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(benchmarks)}")
    parser.add_argument("--magpie", type=Path, help="a folder with bin/magpie and its data/")
    parser.add_argument("--magpie-21", type=Path, help="the same, with a build for 21x21")
    parser.add_argument("--polish", type=Path, help="a file with a Polish word list")
    parser.add_argument("--games", type=Path, help="a folder of real games, in GCG")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILEWRIGHT_HOME"] = home
        seconds([*TILEWRIGHT, "moves", POSITION])
        for name in options.names or benchmarks:
            benchmarks[name](options)


if __name__ == "__main__":
    main()
