"""Keeps the latest version of each thing that is slow to make."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Generic, TypeVar

from markupsafe import Markup

from tilewright.reports.page import Page
from tilewright.reports.rendering import render_page

T = TypeVar("T")
_MOST_KEPT = 64


@dataclass
class RenderedPage:
    page: Page
    address: str  # to which the names of other pages are added

    @cached_property
    def html(self) -> Markup:
        return render_page(self.page, self.address)


class VersionedCache(Generic[T]):
    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[Hashable, T]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, version: Hashable, make: Callable[[], T]) -> T:
        kept = self._kept.get(key)
        if kept is None or kept[0] != version:
            kept = version, make()
        with self._lock:
            self._kept[key] = kept
            self._kept.move_to_end(key)
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        return kept[1]
