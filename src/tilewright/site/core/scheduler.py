"""Runs periodic jobs, such as ending overdue games, on a background thread."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from threading import Event, Thread

_TICK = 0.25
_log = logging.getLogger("tilewright")


@dataclass
class PeriodicJob:
    """Work that runs every so many seconds, first at the `time.monotonic` value `due`."""

    seconds: float
    work: Callable[[], object]
    due: float = 0
    problem: str = ""

    def run_soon(self) -> None:
        self.due = 0

    def run(self) -> None:
        """Run the job. A failure is logged only once, since the next run may well succeed."""
        self.due = time.monotonic() + self.seconds
        try:
            self.work()
            self.problem = ""
        except Exception as error:
            problem = f"{type(error).__name__}: {getattr(error, 'orig', error)}".split("\n")[0]
            if problem != self.problem:
                _log.warning(problem)
            self.problem = problem


def run_logging_failure(work: Callable[[], object]) -> None:
    """Run work once. If it fails, log why and carry on."""
    PeriodicJob(0, work).run()


class Scheduler:
    def __init__(self, jobs: Sequence[PeriodicJob]) -> None:
        self._jobs, self._stop = list(jobs), Event()
        self._thread = Thread(target=self._run, name="scheduler", daemon=True)

    def add(self, jobs: Iterable[PeriodicJob]) -> None:
        self._jobs = [*self._jobs, *jobs]

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float | None = None) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _run(self) -> None:
        while not self._stop.wait(_TICK):
            for job in self._jobs:
                if time.monotonic() >= job.due:
                    job.run()
