"""A word list as plain data. The public `Lexicon` class wraps it."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tilewright.files.disk import MEGABYTE
from tilewright.tiles.tileset import TileSet

MAX_WORD_LIST_BYTES = 200 * MEGABYTE


@dataclass(frozen=True)
class LexiconData:
    """A word list's identity, with functions that read its words and definitions when needed."""

    name: str
    digest: str
    tiles: TileSet
    read_words: Callable[[], str]  # sorted, one word on each line
    read_definitions: Callable[[], Mapping[str, str]] = dict
    definitions_key: str = ""  # identifies the definitions in caches; empty if there are none

    def words(self) -> list[str]:
        return self.read_words().split("\n")


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
