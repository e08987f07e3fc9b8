"""Benchmarks of self-play that keeps its turns, in a log or as arrays."""

import argparse
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import TILEWRIGHT, compare, peak_megabytes

from tilewright import Engine, selfplay, selfplay_batches

GAMES = 10_000


def games_per_processor_second(play: Callable[[], object]) -> float:
    started = time.process_time()
    play()
    return GAMES / (time.process_time() - started)


def kept_turns(options: argparse.Namespace) -> None:
    settings = {"engine": Engine(), "seed": 1, "threads": 1}
    selfplay(1, **settings)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "turns.csv")
        for label, play in (
            ("with a log", partial(selfplay, GAMES, log=log, **settings)),
            ("as arrays", lambda: deque(selfplay_batches(GAMES, **settings), maxlen=0)),
        ):
            compare(
                f"Self-play {label}, beside plain self-play",
                partial(games_per_processor_second, play),
                partial(games_per_processor_second, partial(selfplay, GAMES, **settings)),
                options.rounds,
                "games/s",
            )
        peak = peak_megabytes([*TILEWRIGHT, "selfplay", f"--games={5 * GAMES}", f"--log={log}"])
        print(f"Peak memory in self-play with a log, on all cores: {peak}")


BENCHMARKS = (kept_turns,)
