"""Shares a review's threads among its turns.

To be repeatable, a solver runs on one thread, so the spare threads grade other turns meanwhile. A
review limited by seconds or iterations grades one turn at a time, with all its threads.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event, Lock

from tilewright.engine import lookahead
from tilewright.engine.context import SearchContext
from tilewright.engine.search_pool import SearchPool, WorkCountingPool
from tilewright.errors import InputError
from tilewright.reviews.effort import ReviewEffort
from tilewright.reviews.models import ReviewedTurn
from tilewright.reviews.recorded_turns import RecordedTurn

_MAX_PARALLEL_TURNS = 4  # each may need a solver's memory
_POLL_SECONDS = 0.05  # between looks at the stop event


class SearchPoolProvider:
    """Gives each search of a review a pool of threads, and stops them all together."""

    def __init__(self, executor: ThreadPoolExecutor, stop: Event) -> None:
        self._executor, self.stop, self._preparing = executor, stop, Lock()

    @contextmanager
    def open(self, context: SearchContext, effort: ReviewEffort) -> Iterator[SearchPool]:
        self._check_not_stopped()
        with self._preparing:
            lookahead.load_search_tables(context)
        with (
            WorkCountingPool(self._executor, effort.threads, effort.work or math.inf, self.stop)
            if effort.seconds is None
            else SearchPool(effort.threads, effort.seconds, self.stop)
        ) as pool:
            yield pool
        self._check_not_stopped()

    def _check_not_stopped(self) -> None:
        if self.stop.is_set():
            raise InputError("the review was stopped")


def grade_each(
    turns: Sequence[RecordedTurn],
    grade: Callable[[int, SearchPoolProvider], ReviewedTurn],
    effort: ReviewEffort,
    stop: Event,
    advance: Callable[[int], None],
) -> list[ReviewedTurn]:
    """Call `grade` with each turn's index, and return the results in the order of the game."""
    at_once = min(effort.threads, _MAX_PARALLEL_TURNS) if effort.work else 1
    waiting = list(range(len(turns)))
    if at_once > 1:  # the solvers take longest, so they start first
        waiting.sort(key=lambda at: turns[at].phase in ("opening", "middle"))
    graded: list[ReviewedTurn] = []
    running: set[Future[ReviewedTurn]] = set()
    with ThreadPoolExecutor(effort.threads) as executor, ThreadPoolExecutor(at_once) as graders:
        pools = SearchPoolProvider(executor, Event())  # the caller's `stop` is not ours to set
        try:
            while waiting or running:
                if stop.is_set():
                    pools.stop.set()
                while waiting and len(running) < at_once:
                    running.add(graders.submit(grade, waiting.pop(0), pools))
                done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
                for turn in done:
                    graded.append(turn.result())
                    advance(1)
        finally:
            pools.stop.set()
    return sorted(graded, key=lambda result: result.number)
