"""Caches the latest version of each page that is slow to make."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache
from markupsafe import Markup

from tilewright.reports.page import Page
from tilewright.reports.rendering import render_page

T = TypeVar("T")


@dataclass
class RenderedPage:
    """A report page, whose HTML is rendered at most once."""

    page: Page
    address: str  # to which the names of other pages are added

    @cached_property
    def html(self) -> Markup:
        return render_page(self.page, self.address)


class VersionedCache(Generic[T]):
    """Keeps one version for each key, and drops the keys that were used longest ago."""

    def __init__(self) -> None:
        self._cache: LRUCache[Hashable, tuple[Hashable, T]] = LRUCache(64)
        self._lock = Lock()

    def get(self, key: Hashable, version: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            cached = self._cache.get(key)
        if cached is None or cached[0] != version:
            cached = version, make()
            with self._lock:
                self._cache[key] = cached
        return cached[1]
