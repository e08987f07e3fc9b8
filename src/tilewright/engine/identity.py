"""The version and files that the engine's answers depend on, and fingerprints of them."""

import os
import time
from functools import lru_cache
from pathlib import Path

import xxhash

from tilewright.files.folders import data_folder
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet

# Raise this whenever a search, the bundled values or quick training gives other answers than
# before. tests/engine/test_identity.py fails until you do.
ENGINE_VERSION = 2


def trained_leaves_file(lexicon: Lexicon, tiles: TileSet) -> Path:
    """Return the path where leave values for this word list and tile set are installed."""
    kind = repr((tiles.alphabet.letters, tiles.counts, tiles.points, tiles.blanks)).encode()
    return data_folder() / "leaves" / f"{lexicon.digest[:16]}-{xxhash.xxh3_64_hexdigest(kind)}.klv2"


def trained_win_model_file(lexicon: Lexicon, tiles: TileSet) -> Path:
    return trained_leaves_file(lexicon, tiles).with_suffix(".wins.json")


def network_equipment(rules: Rules) -> dict[str, object]:
    """Describe, as JSON, all that a network is trained for besides the words."""
    tiles = rules.tiles
    return {
        "board": [*rules.board.rows],
        "tile set": [[*tiles.alphabet.letters], [*tiles.counts], [*tiles.points], tiles.blanks],
        "bingo bonus": rules.bingo_bonus,
    }


def trained_network_file(lexicon: Lexicon, rules: Rules) -> Path:
    equipment = xxhash.xxh3_64_hexdigest(ascii(network_equipment(rules)).encode())
    return trained_leaves_file(lexicon, rules.tiles).with_suffix(f".{equipment}.network")


def engine_identity(lexicon: Lexicon, tiles: TileSet) -> str:
    """Return a key that changes with the engine's version, the words, or any trained values.

    It loads no tables and trains nothing. Machines that share a site get the same key.
    """
    leaves = trained_leaves_file(lexicon, tiles)
    networks = sorted(leaves.parent.glob(f"{leaves.stem}.{'?' * 16}.network"))
    installed = leaves, trained_win_model_file(lexicon, tiles), *networks
    parts = ENGINE_VERSION, lexicon.digest, *map(_digest, installed)
    return xxhash.xxh3_64_hexdigest(ascii(parts).encode())


def installed_files_stamp(root: str) -> tuple[object, ...]:
    """Return a value that changes when a word list, or anything trained for one, is installed.

    This takes only microseconds. The date is part of the value, because an edition of a list may
    come into force on any day.
    """
    files = []
    for folder in ("lexicons", "leaves"):
        try:
            with os.scandir(os.path.join(root, folder)) as entries:
                files += [(file.name, file.inode(), file.stat().st_mtime_ns) for file in entries]
        except OSError:  # there is no such folder yet, or a file was renamed just now
            continue
    return time.localtime()[:3], files


def _digest(file: Path) -> str:
    """Hash a file of trained values, or return "" if it is missing and the defaults apply."""
    try:
        status = file.stat()
        return _hash_file(file, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError:
        return ""


@lru_cache(maxsize=256)
def _hash_file(file: Path, _stamp: object) -> str:
    return xxhash.xxh3_64_hexdigest(file.read_bytes())
