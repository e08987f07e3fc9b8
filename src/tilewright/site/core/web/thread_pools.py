"""Thread pools for blocking work in async routes, so that slow requests cannot delay moves."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial, wraps
from typing import ParamSpec, TypeVar

from anyio import CapacityLimiter
from anyio.to_thread import run_sync

P = ParamSpec("P")
T = TypeVar("T")


class ThreadPool:
    def __init__(self, threads: int) -> None:
        self._threads = threads

    async def run(self, work: Callable[[], T]) -> T:
        return await run_sync(work, limiter=self._limiter)

    def route(self, work: Callable[P, T]) -> Callable[P, Awaitable[T]]:
        """Decorate a blocking route, so that it runs in this pool rather than in FastAPI's."""

        @wraps(work)
        async def run_in_pool(*args: P.args, **kwargs: P.kwargs) -> T:
            return await self.run(partial(work, *args, **kwargs))

        return run_in_pool

    @cached_property
    def _limiter(self) -> CapacityLimiter:
        return CapacityLimiter(self._threads)


MOVE_POOL = ThreadPool(3)  # Moves in games, which must never wait behind anything else.
SLOW_POOL = ThreadPool(6)  # Work that may take seconds, such as hashing a password.
DESK_POOL = ThreadPool(8)  # A tournament's staff, who must not wait behind its spectators.
LIVE_POOL = ThreadPool(2)  # Views of live boards, each of which many viewers may be waiting for.
STUDY_POOL = ThreadPool(4)  # Word searches and quizzes, which are quick once a list is indexed.
# With one thread, the first request for a report renders it and the rest find it in the cache.
_REPORT_POOL, _SLOW_REPORT_POOL = ThreadPool(1), ThreadPool(1)


async def run_in_report_pool(work: Callable[[], T], page: str = "") -> T:
    """Render an event's public page on one thread, or on a second if it is a slow page."""
    is_slow = page.startswith(("chances", "wall-chart", "statistics", "rating"))
    return await (_SLOW_REPORT_POOL if is_slow else _REPORT_POOL).run(work)
