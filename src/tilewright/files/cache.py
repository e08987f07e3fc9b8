"""A disk cache of binary tables that are slow to build, which are memory-mapped when loaded.

A file holds a checksum, the length of a JSON index, the index, and the tables. The checksum is
verified on every load, because the compiled code trusts the tables' contents.
"""

import json
import mmap
import struct
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import xxhash

from tilewright.files.disk import atomic_write
from tilewright.files.folders import cache_folder

CachedTables = dict[str, memoryview]
Build = Callable[[], Mapping[str, Any]]  # anything with contiguous bytes, by name

_HEAD = struct.Struct("<QQ")
_CACHE_LINE = 64


def cached_tables(kind: str, source: str, build: Build) -> CachedTables:
    """Load the tables for `source` from the cache, building and storing them first if need be."""
    path = cache_path(kind, source)
    return load_tables(path) or _build_once(path, build)


def cache_path(kind: str, source: str) -> Path:
    """Return the cache file for the tables of one kind that are built from `source`.

    `kind` ends in a version number, which must change whenever the tables' layout does.
    """
    return cache_folder() / f"{kind}-{xxhash.xxh3_128_hexdigest(source.encode())}"


def _build_once(path: Path, build: Build) -> CachedTables:
    from filelock import FileLock

    built: CachedTables = {}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if tables := load_tables(path):  # another process built them while this one waited
                return tables
            for abandoned in path.parent.glob(f".{path.name}.*.part"):
                abandoned.unlink()
            built = _as_bytes(build())
            store_tables(path, built)
            built = {}  # or the same tables would be in memory twice
            return load_tables(path) or _as_bytes(build())
    except OSError:  # on a full or read-only disk, use the tables without caching them
        return built or _as_bytes(build())


def _as_bytes(tables: Mapping[str, Any]) -> CachedTables:
    return {name: memoryview(table).cast("B") for name, table in tables.items()}


def store_tables(path: Path, contents: Mapping[str, Any]) -> None:
    tables = _as_bytes(contents)
    index = json.dumps({name: len(table) for name, table in tables.items()}).encode()
    pieces: list[bytes | memoryview] = [index, bytes(-(_HEAD.size + len(index)) % _CACHE_LINE)]
    for table in tables.values():
        pieces += [table, bytes(-len(table) % _CACHE_LINE)]
    checksum = xxhash.xxh3_64(path.name.encode(), seed=len(index))
    for piece in pieces:
        checksum.update(piece)
    with atomic_write(path) as file:
        file.write(_HEAD.pack(checksum.intdigest(), len(index)))
        file.writelines(pieces)


def load_tables(path: Path) -> CachedTables | None:
    """Map a cache file into memory. Return None if the file is missing or damaged."""
    try:
        with open(path, "rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        return None
    if sys.platform == "linux" and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            mapped.madvise(mmap.MADV_HUGEPAGE)
    content = memoryview(mapped)
    if len(content) < _HEAD.size:
        return None
    recorded, index_size = _HEAD.unpack_from(content)
    checksum = xxhash.xxh3_64(path.name.encode(), seed=index_size)
    checksum.update(content[_HEAD.size :])
    if checksum.intdigest() != recorded:
        return None
    end = _HEAD.size + index_size
    tables = {}
    for name, size in json.loads(bytes(content[_HEAD.size : end])).items():
        start = end + -end % _CACHE_LINE
        end = start + size
        tables[name] = content[start:end]
    return tables
