"""Lets long work report its progress without depending on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Watcher = Callable[[str, int], AbstractContextManager[Advance]]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def task(label: str, total: int) -> AbstractContextManager[Advance]:
    """Track a task of `total` steps. Entering it gives a function that advances it by n steps."""
    watcher = _watcher.get()
    return watcher(label, total) if watcher else nullcontext(lambda _: None)


@contextmanager
def report_to(watcher: Watcher) -> Iterator[None]:
    """Send the progress of every task in this block to `watcher`, such as a progress bar."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
