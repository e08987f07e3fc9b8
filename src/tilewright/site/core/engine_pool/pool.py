"""A few engine processes, started when they are needed, and the queue that they share."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from threading import Condition, Event, Thread
from typing import Any, Generic, TypeVar

from tilewright.engine.search_pool import thread_count
from tilewright.errors import InputError
from tilewright.site.core.engine_pool.process import EngineProcess
from tilewright.site.core.engine_pool.worker import TaskContext, TaskProgress
from tilewright.site.core.errors import EngineError, RateLimitError

T = TypeVar("T")
MAX_MEGABYTES = 1024  # A process that uses more is ended.
SOLVER_MEGABYTES = 192
_MAX_THREADS = 8
_MAX_IDLE_MEGABYTES = 320  # A process that holds more between jobs is restarted.
_IDLE_SECONDS = 600
_SPARE_SECONDS = 300  # A job gets this much beyond its own time, to build a word list's tables.
_MAX_WAITING = 60


class Priority(IntEnum):
    """How urgent an engine job is. The lowest value goes first."""

    ROBOT = 0
    QUICK = 1
    SEARCH = 2
    BACKGROUND = 3


@dataclass(eq=False)
class EngineJob(Generic[T]):
    """A task for an engine process, with its limits and its result."""

    task: Callable[[TaskContext], T]  # it must pickle
    urgency: Priority
    seconds: float = 0
    watch: Callable[[Any], object] = lambda _: None
    megabytes: int = MAX_MEGABYTES
    gives_way: bool = False  # it is told to stop as soon as any other job is submitted
    stop: Event = field(default_factory=Event)
    result: Future[T] = field(default_factory=Future)
    took: float = 0  # seconds, without its wait in the queue


class EnginePool:
    """Runs engine jobs by priority. Each of its lanes is a thread that drives one engine process.

    The first lane takes no searches and the second no reviews, so long jobs cannot delay short
    ones.
    """

    def __init__(self) -> None:
        more = min(thread_count(None) // 4, 3)
        self._least_urgent = [Priority.QUICK, Priority.SEARCH, *[Priority.BACKGROUND] * (1 + more)]
        self._changed = Condition()
        self._waiting: list[EngineJob[Any]] = []
        self._busy: dict[int, EngineJob[Any]] = {}  # by lane
        self._last_needed = time.monotonic()
        self._processes: dict[int, EngineProcess] = {}
        self._closed = False
        self.spare_a_core = False  # for the server itself, when it has many clocks to keep
        self._lanes = [
            Thread(target=self._work, args=(lane,), name=f"engine {lane}", daemon=True)
            for lane in range(len(self._least_urgent))
        ]
        for lane in self._lanes:
            lane.start()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def idle_seconds(self) -> float:
        with self._changed:
            return 0 if self._busy or self._waiting else time.monotonic() - self._last_needed

    def progress(self) -> list[TaskProgress]:
        """Return how far the jobs that someone is waiting for have come, where they report it."""
        with self._changed:
            lanes = [n for n, job in self._busy.items() if job.urgency < Priority.BACKGROUND]
            processes = [self._processes.get(lane) for lane in lanes]
        return [found for one in processes if one and (found := one.progress)]

    def submit(self, job: EngineJob[T]) -> Future[T]:
        with self._changed:
            if self._closed:
                raise EngineError("the server is stopping")
            self._waiting = [one for one in self._waiting if not one.result.cancelled()]
            searches = sum(one.urgency > Priority.ROBOT for one in self._waiting)
            if job.urgency > Priority.ROBOT and searches >= _MAX_WAITING:
                raise RateLimitError("the engine is very busy. Try again in a moment")
            for other in (*self._busy.values(), *self._waiting):
                if other.gives_way:
                    other.stop.set()
            self._waiting = sorted([*self._waiting, job], key=lambda one: one.urgency)
            self._changed.notify_all()
        return job.result

    def close(self) -> None:
        with self._changed:
            self._closed = True
            waiting, self._waiting = self._waiting, []
            for process in list(self._processes.values()):
                process.kill()
            self._changed.notify_all()
        for job in waiting:
            if job.result.set_running_or_notify_cancel():
                job.result.set_exception(EngineError("the server is stopping"))
        for lane in self._lanes:
            lane.join(5)

    def _work(self, lane: int) -> None:
        while not self._closed:
            job = self._next_job(lane)
            if job is None:
                self._retire(lane)
            elif job.result.set_running_or_notify_cancel():
                self._run(lane, job)
        self._retire(lane)

    def _next_job(self, lane: int) -> EngineJob[Any] | None:
        def is_our_turn() -> bool:
            """Tell whether this is the first free lane that may run the next waiting job."""
            if not self._waiting:
                return False
            urgency = self._waiting[0].urgency
            able = (n for n, least in enumerate(self._least_urgent) if urgency <= least)
            return lane == next((n for n in able if n not in self._busy), None)

        with self._changed:
            self._busy.pop(lane, None)
            self._changed.wait_for(lambda: self._closed or is_our_turn(), _IDLE_SECONDS)
            if not is_our_turn():
                return None
            job = self._busy[lane] = self._waiting.pop(0)
            self._changed.notify_all()
            return job

    def _run(self, lane: int, job: EngineJob[Any]) -> None:
        began = time.monotonic()
        try:
            self._retire_if_unfit(lane)
            if lane not in self._processes:
                self._processes[lane] = EngineProcess(niceness=10 if lane else 2)
            longest = job.seconds + _SPARE_SECONDS
            threads = max(min(thread_count(None) - self.spare_a_core, _MAX_THREADS), 1)
            found = self._processes[lane].run(
                job.task, threads, job.stop, job.watch, longest, job.megabytes
            )
            settle = partial(job.result.set_result, found)
        except Exception as error:
            if not isinstance(error, InputError):
                self._retire(lane)
            settle = partial(job.result.set_exception, error)
        job.took = time.monotonic() - began
        self._retire_if_unfit(lane)
        with self._changed:  # This comes first, or the caller's next job would start a process.
            self._busy.pop(lane)
            self._last_needed = time.monotonic()
        settle()

    def _retire_if_unfit(self, lane: int) -> None:
        if lane in self._processes and not self._processes[lane].is_fit(_MAX_IDLE_MEGABYTES):
            self._retire(lane)

    def _retire(self, lane: int) -> None:
        if process := self._processes.pop(lane, None):
            process.close()
