"""Fingerprints all that the engine's answers depend on, so that stale answers are noticed."""

import os
import time
from functools import lru_cache
from pathlib import Path

import xxhash

from tilewright.engine.leaves import trained_leaves_file
from tilewright.engine.version import ENGINE_VERSION
from tilewright.engine.win_model_files import trained_win_model_file
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet


def engine_identity(lexicon: Lexicon, tiles: TileSet) -> str:
    """Return a key that changes with the engine's version, the words, leave values or win model.

    It loads no tables and trains nothing. Machines that share a site get the same key.
    """
    installed = trained_leaves_file(lexicon, tiles), trained_win_model_file(lexicon, tiles)
    parts = ENGINE_VERSION, lexicon.digest, *map(_digest, installed)
    return xxhash.xxh3_64_hexdigest(ascii(parts).encode())


def installed_files_stamp(data_folder: str) -> tuple[object, ...]:
    """Return a value that changes when a word list, leave values or a win model is installed.

    This takes only microseconds. The date is part of the value, because an edition of a list may
    come into force on any day.
    """
    files = []
    for folder in ("lexicons", "leaves"):
        try:
            with os.scandir(os.path.join(data_folder, folder)) as entries:
                files += [(file.name, file.inode(), file.stat().st_mtime_ns) for file in entries]
        except OSError:  # there is no such folder yet, or a file was renamed just now
            continue
    return time.localtime()[:3], files


def _digest(file: Path) -> str:
    """Hash a file, or return "" if there is none: the version and words then decide the values."""
    try:
        status = file.stat()
        return _hash_file(file, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError:
        return ""


@lru_cache(maxsize=256)
def _hash_file(file: Path, _stamp: object) -> str:
    return xxhash.xxh3_64_hexdigest(file.read_bytes())
