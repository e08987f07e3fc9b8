"""The word index: a word list stored as NumPy columns, so that a search tests all words at once."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from threading import Lock
from typing import Any

import cachetools
import numpy as np
from numpy.typing import NDArray

from tilewright.files.cache import CachedTables, cached_tables
from tilewright.kernel import word_scan
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.word_arrays import WordRows, to_rows, to_words
from tilewright.study.index_builder import WordIds, build_index, find_keys, row_keys

WordMask = NDArray[np.bool_]
LETTER_CODE_COUNT = 64  # codes are below this, so that a set of letters fits in 64 bits
_MAX_LOADED_INDEXES = 12


class WordIndex:
    """One array for each fact about a list's words, such as length, hooks and probability.

    The arrays are indexed by word id, which is a word's position in alphabetical order. Each tile
    is stored as its number in the alphabet (see `letters.py`).
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.tiles, self.alphabet = lexicon, lexicon._tiles, lexicon._alphabet
        self.key = f"{lexicon.digest} {self.tiles.to_dict() | {'name': ''}}"
        self._tables: dict[tuple[str, str], CachedTables] = {}
        tables = self.cached_tables("index1", "", partial(build_index, lexicon))
        self.lengths = np.frombuffer(tables["lengths"], np.uint8)
        count = len(self.lengths)
        self.rows: WordRows = np.frombuffer(tables["rows"], np.uint8).reshape(count, -1)
        self.longest = self.rows.shape[1] - 1
        self.keys = row_keys(self.rows)
        self.all_ids: WordIds = np.arange(count, dtype=np.int32)
        self.letters = np.frombuffer(tables["letters"], np.uint64)  # each word's letter set
        self.vowels = np.frombuffer(tables["vowels"], np.uint8)
        self.unique = np.frombuffer(tables["unique"], np.uint8)
        self.points = np.frombuffer(tables["points"], np.uint16)
        self.anagrams = np.frombuffer(tables["anagrams"], np.int32)
        self.front_hooks = np.frombuffer(tables["front_hooks"], np.uint64)
        self.back_hooks = np.frombuffer(tables["back_hooks"], np.uint64)
        # Whether each word is still a word without its first letter, or without its last.
        self.drops_front = np.frombuffer(tables["drops_front"], np.bool_)
        self.drops_back = np.frombuffer(tables["drops_back"], np.bool_)
        self.by_alphagram = np.frombuffer(tables["by_alphagram"], np.int32)
        self.alphagrams: WordRows = np.frombuffer(tables["alphagrams"], np.uint8).reshape(count, -1)
        self._alphagram_keys = row_keys(self.alphagrams)  # also in `by_alphagram` order
        # These have one row each for at most 0, 1 and 2 blanks.
        self.ways = np.frombuffer(tables["ways"], np.float64).reshape(-1, count)
        self.by_ways = np.frombuffer(tables["by_ways"], np.int32).reshape(-1, count)
        self.ranks = np.frombuffer(tables["ranks"], np.int32).reshape(-1, count)

    def cached_tables(
        self, kind: str, source: str, build: Callable[[], Mapping[str, Any]]
    ) -> CachedTables:
        """Return extra tables for this list, calling `build` only if the disk cache lacks them."""
        if (kind, source) not in self._tables:
            self._tables[kind, source] = cached_tables(kind, f"{self.key} {source}", build)
        return self._tables[kind, source]

    def id_of(self, codes: bytes) -> int | None:
        """Return the id of the word with these letter codes, or None if the list lacks it."""
        at = int(self.keys.searchsorted(codes[: self.longest + 1]))
        return at if at < len(self.keys) and self.keys[at] == codes and 0 not in codes else None

    def ids_of(self, rows: WordRows) -> WordIds:
        """Return the word id of each row of letter codes, or -1 where the row is not a word."""
        return find_keys(self.keys, row_keys(rows))

    def anagrams_of(self, codes: bytes) -> WordIds:
        wanted = bytes(sorted(codes))[: self.longest + 1]
        first, end = (self._alphagram_keys.searchsorted(wanted, x) for x in ("left", "right"))
        return self.by_alphagram[first:end]

    def words(self, ids: WordIds) -> list[str]:
        return to_words(self.rows[ids], self.alphabet)

    def mask_of_words(self, words: Iterable[str]) -> WordMask:
        """Return a mask of this list's words that appear in `words`."""
        rows, spelled = to_rows("\n".join(words), self.alphabet, self.longest + 1)
        ids = self.ids_of(rows[spelled])
        return self.mask_of(ids[ids >= 0])

    def shared_mask(self, other: Lexicon) -> WordMask:
        """Return a mask of this list's words that the other list also has."""
        return self.cached_mask("shared1", other.digest, lambda: other)

    def cached_mask(self, kind: str, source: str, words: Callable[[], Iterable[str]]) -> WordMask:
        """Return a mask of the words that `words()` yields, calling it only if not cached."""
        tables = self.cached_tables(kind, source, lambda: {"mask": self.mask_of_words(words())})
        return np.frombuffer(tables["mask"], np.bool_)

    def mask_of(self, ids: WordIds) -> WordMask:
        mask = np.zeros(len(self.lengths), np.bool_)
        mask[ids] = True
        return mask

    def ids_of_length(self, least: int, most: int | None = None) -> WordIds:
        fitting = (self.lengths >= least) & (self.lengths <= (least if most is None else most))
        return np.flatnonzero(fitting).astype(np.int32)

    def count_covered(
        self, among: WordIds, tiles: bytes, sets: Iterable[Iterable[int]] = ()
    ) -> NDArray[np.uint8]:
        """Count, for each word in `among`, how many of its letters a rack can supply.

        The rack has the `tiles`, and one more tile for each of `sets`, which can be any letter of
        that set.
        """
        codes = np.frombuffer(tiles, np.uint8)
        counts = np.bincount(codes, minlength=LETTER_CODE_COUNT).clip(max=255).astype(np.uint8)
        accepts, place = np.zeros(LETTER_CODE_COUNT, np.uint32), 0
        for place, letters in enumerate(sets, 1):
            accepts[list(letters)] |= 1 << place - 1
        found = np.empty(len(among), np.uint8)
        word_scan.count_covered(self.rows, among, counts, accepts, place, found)
        return found


@cachetools.cached(
    cachetools.LRUCache(_MAX_LOADED_INDEXES),
    key=lambda x: (x.name, x.digest, x._data.definitions_key, x._tiles),
    lock=Lock(),
)
def load_index(lexicon: Lexicon) -> WordIndex:
    """Return a list's index. Recent indexes are kept, since loading one verifies its tables."""
    return WordIndex(lexicon)
