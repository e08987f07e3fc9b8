"""Keeps a static site's rendered pages, so that only those that change are rendered again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import xxhash

from tilewright.files.cache import cache_path, load_tables, store_tables

_PACKAGE = Path(__file__).parents[1]


class HtmlCache:
    """The latest HTML of each page of one site. It starts from what `save` last put on disk."""

    def __init__(self, site: str) -> None:
        self._path, self._seed = cache_path("site-pages1", site), _code_digest()
        self._pages: dict[str, tuple[str, bytes]] = {}
        for label, html in (load_tables(self._path) or {}).items():
            name, _, digest = label.partition(" ")
            self._pages[name] = digest, bytes(html)
        self._is_saved = True

    def get(self, name: str, key: str, render: Callable[[], bytes]) -> bytes:
        """Return a page's HTML, rendering it unless `key` is the same as last time."""
        digest = xxhash.xxh3_128_hexdigest(key.encode("utf-8", "replace"), self._seed)
        if name not in self._pages or self._pages[name][0] != digest:
            self._pages[name], self._is_saved = (digest, render()), False
        return self._pages[name][1]

    def save(self) -> None:
        """Store the pages for the next process, unless the disk is full."""
        if not self._is_saved:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                store_tables(self._path, {f"{x} {key}": y for x, (key, y) in self._pages.items()})
                self._is_saved = True


def _code_digest() -> int:
    """Fingerprint the code and templates that make pages, so that an upgrade renders them anew."""
    patterns = "*.py", "reports/*.py", "reports/data/*", "tournament/*.py", "tournament/pages/*.py"
    found = (path.stat() for pattern in patterns for path in sorted(_PACKAGE.glob(pattern)))
    return xxhash.xxh3_64_intdigest(repr([(x.st_size, x.st_mtime_ns) for x in found]).encode())
