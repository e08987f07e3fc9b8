"""Runs a search's kernel calls on threads, and halts them when its time is up."""

import math
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from tilewright.errors import InputError
from tilewright.files.fields import check_range

T = TypeVar("T")
Job = Callable[[bytearray], T]  # it is given a flag, and returns soon after that is set
MEGABYTES = 512  # what a solver may use unless told otherwise
MOST_THREADS = 1024
MOST_SECONDS = 10**6
MOST_ITERATIONS = 10**9
_SECONDS_BETWEEN_REPORTS = 0.2
_GLANCE = 0.05  # seconds between looks at the stop event


def thread_count(threads: int | None) -> int:
    if threads is not None:
        check_range(threads, 1, MOST_THREADS, "threads")
        return threads
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def chosen_seed(seed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else seed % 2**64


def check_iterations(iterations: int | None) -> None:
    if iterations is not None:
        check_range(iterations, 1, MOST_ITERATIONS, "iterations")


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= MOST_SECONDS:
        raise InputError(f"seconds must be from 0 to {MOST_SECONDS:,}")


class Crew:
    """The calling thread only waits, so it is free to see the clock, `stop` and Ctrl-C."""

    def __init__(self, threads: int | None, seconds: float | None, stop: Event | None) -> None:
        check_seconds(seconds)
        self.threads = thread_count(threads)
        self.seconds = math.inf if seconds is None else seconds
        self._stop = stop or Event()
        self._started = time.perf_counter()
        self._next_report = 0.0
        self._pool = ThreadPoolExecutor(self.threads)

    def __enter__(self) -> "Crew":
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def is_over(self, until: float = math.inf) -> bool:
        return self.elapsed >= min(self.seconds, until) or self._stop.is_set()

    def report_is_due(self) -> bool:
        due = self.elapsed >= self._next_report
        self._next_report = self.elapsed + _SECONDS_BETWEEN_REPORTS if due else self._next_report
        return due

    def allow(self, seconds: float) -> None:
        """At least so much longer, even after a stop, to finish off a result."""
        left = 0 if self._stop.is_set() else self.seconds - self.elapsed
        self.seconds, self._stop = self.elapsed + max(seconds, left), Event()

    def run(self, jobs: Sequence[Job[T]], until: float = math.inf) -> list[T]:
        """`until` halts these jobs earlier than the whole search, in seconds from its start."""
        halt = bytearray([self.is_over(until)])
        try:
            running = [self._pool.submit(job, halt) for job in jobs]
            while not halt[0]:
                left = min(self.seconds, until) - self.elapsed
                done, waiting = wait(running, min(max(left, 0), _GLANCE), FIRST_EXCEPTION)
                if not waiting or self.is_over(until) or any(job.exception() for job in done):
                    break
        finally:
            halt[0] = 1
        return [job.result() for job in running]
