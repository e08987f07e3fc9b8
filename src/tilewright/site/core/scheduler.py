"""Runs what nobody asks for: the site's heartbeat, deadlines, and work that is owed."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from threading import Event, Thread

_TICK = 0.25
_log = logging.getLogger("tilewright")


@dataclass
class PeriodicJob:
    seconds: float
    work: Callable[[], object]
    due: float = 0
    problem: str = ""

    def run_soon(self) -> None:
        self.due = 0

    def run(self) -> None:
        """A failure, as of a full disk, may well pass. It is logged once, and tried again."""
        self.due = time.monotonic() + self.seconds
        try:
            self.work()
            self.problem = ""
        except Exception as error:
            problem = f"{type(error).__name__}: {getattr(error, 'orig', error)}".split("\n")[0]
            if problem != self.problem:
                _log.warning(problem)
            self.problem = problem


class Scheduler:
    def __init__(self, chores: Sequence[PeriodicJob]) -> None:
        self._chores, self._stop = list(chores), Event()
        self._thread = Thread(target=self._run, name="chores", daemon=True)

    def add(self, jobs: Iterable[PeriodicJob]) -> None:
        self._chores = [*self._chores, *jobs]

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float | None = None) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _run(self) -> None:
        while not self._stop.wait(_TICK):
            for chore in self._chores:
                if time.monotonic() >= chore.due:
                    chore.run()
