"""Runs batches of work on this machine's threads or on a Dask cluster, with results in order."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Event
from typing import Any, Generic, Protocol, TypeVar

from tilewright import progress
from tilewright.engine.search_pool import thread_count

B = TypeVar("B", bound=Sized)
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Work = Callable[[B, Event], T]  # it must pickle, and may give up once the event is set
_AHEAD = 4  # batches for each thread


class Pending(Protocol[T_co]):
    def result(self) -> T_co: ...


class Workers(ABC):
    batch_scale = 1

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    @abstractmethod
    def threads(self) -> int: ...

    @abstractmethod
    def hand_out(self, work: Work[Any, T]) -> Callable[[Any], Pending[T]]: ...

    @abstractmethod
    def close(self) -> None: ...

    def batch_size(self, usual: int, total: int) -> int:
        return max(min(usual * self.batch_scale, total // (8 * self.threads) + 1), 1)

    def run(
        self, label: str, work: Work[B, T], batches: Iterable[B], total: int, done: int = 0
    ) -> Iterator[tuple[B, T]]:
        start = self.hand_out(work)
        running: deque[tuple[B, Pending[T]]] = deque()
        waiting = iter(batches)
        with progress.task(label, total) as advance:
            advance(done)
            while True:
                while len(running) < _AHEAD * self.threads and (batch := next(waiting, None)):
                    running.append((batch, start(batch)))
                if not running:
                    return
                batch, pending = running.popleft()
                yield batch, pending.result()
                advance(len(batch))


@dataclass(frozen=True)
class _Awaited(Generic[T]):
    future: Future[T]

    def result(self) -> T:
        while not wait([self.future], 0.2).done:  # on Windows an endless wait ignores Ctrl-C
            pass
        return self.future.result()


class Threads(Workers):
    def __init__(self, count: int) -> None:
        self._count, self._pool, self._stop = count, ThreadPoolExecutor(count), Event()

    @property
    def threads(self) -> int:
        return self._count

    def hand_out(self, work: Work[Any, T]) -> Callable[[Any], Pending[T]]:
        return lambda batch: _Awaited(self._pool.submit(work, batch, self._stop))

    def close(self) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)


def open_workers(threads: int | None, scheduler: str | None) -> Workers:
    count = thread_count(threads)
    if scheduler is None:
        return Threads(count)
    from tilewright.lab.cluster import Cluster

    return Cluster(scheduler)
