"""Names all that the engine's answers depend on, so that a stale answer can be recognised."""

from pathlib import Path

import xxhash

from tilewright.engine.leaves import trained_leaves_file
from tilewright.engine.version import ENGINE_VERSION
from tilewright.engine.win_model import trained_win_model_file
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet

_digests: dict[Path, tuple[tuple[int, int, int], str]] = {}


def engine_identity(lexicon: Lexicon, tiles: TileSet) -> str:
    """Return a key that changes with the engine's version, the words, leave values or win model.

    It loads no tables and trains nothing. Machines that share a site get the same key.
    """
    installed = trained_leaves_file(lexicon, tiles), trained_win_model_file(lexicon, tiles)
    parts = ENGINE_VERSION, lexicon.digest, *map(_digest, installed)
    return xxhash.xxh3_64_hexdigest(ascii(parts).encode())


def _digest(file: Path) -> str:
    """Where no file is installed, the values follow from the version and the words alone."""
    try:
        status = file.stat()
        stamp = status.st_ino, status.st_mtime_ns, status.st_size
        if file not in _digests or _digests[file][0] != stamp:
            _digests[file] = stamp, xxhash.xxh3_64_hexdigest(file.read_bytes())
    except OSError:
        return ""
    return _digests[file][1]
