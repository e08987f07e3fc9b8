"""Runs batches of work on this machine's threads, and yields their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import Any, TypeVar

from tilewright import progress
from tilewright.engine.search_pool import thread_count

B = TypeVar("B", bound=Sized)
T = TypeVar("T")
Work = Callable[[B, Event], T]  # does one batch. It must pickle, and may stop once the event is set
Submit = Callable[[Any], Callable[[], T]]  # starts a batch, and returns a wait for its result
_BATCHES_AHEAD = 4  # for each thread


class Workers:
    """A pool of threads for batches of games. `lab.cluster.Cluster` uses Dask's workers instead."""

    is_local = True
    batch_scale = 1

    def __init__(self, threads: int | None) -> None:
        self._threads = thread_count(threads)
        self._executor, self._stop = ThreadPoolExecutor(self._threads), Event()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def threads(self) -> int:
        return self._threads

    def prepare(self, work: Work[Any, T]) -> Submit[T]:
        """Return a function that submits one batch to be processed by the function `work`."""
        return lambda batch: partial(_wait_for, self._executor.submit(work, batch, self._stop))

    def close(self) -> None:
        self._stop.set()
        self._executor.shutdown(cancel_futures=True)

    def batch_size(self, usual: int, total: int) -> int:
        """Return the usual batch size, or less if a thread would get fewer than eight batches."""
        return max(min(usual * self.batch_scale, total // (8 * self.threads) + 1), 1)

    def run(
        self, label: str, work: Work[B, T], batches: Iterable[B], total: int, done: int = 0
    ) -> Iterator[tuple[B, T]]:
        """Yield each batch with its result, in order, showing progress from `done` to `total`."""
        with progress.task(label, total) as advance:
            advance(done)
            yield from self.map(work, batches, advance)

    def map(
        self, work: Work[B, T], batches: Iterable[B], advance: progress.Advance
    ) -> Iterator[tuple[B, T]]:
        """Run `work` on each batch and yield (batch, result) in order, reporting to `advance`."""
        submit, waiting = self.prepare(work), iter(batches)
        running: deque[tuple[B, Callable[[], T]]] = deque()
        while True:
            while len(running) < _BATCHES_AHEAD * self.threads and (batch := next(waiting, None)):
                running.append((batch, submit(batch)))
            if not running:
                return
            batch, wait_for_result = running.popleft()
            yield batch, wait_for_result()
            advance(len(batch))


def in_batches(deals: range, size: int) -> Iterator[range]:
    return (deals[first : first + size] for first in range(0, len(deals), size))


def _wait_for(future: Future[T]) -> T:
    while not wait([future], 0.2).done:  # on Windows an endless wait ignores Ctrl-C
        pass
    return future.result()
