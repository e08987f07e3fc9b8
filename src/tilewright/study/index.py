"""A word list as columns of facts, which a search reads a whole column at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.files.cache import CachedTables, cached_tables
from tilewright.kernel import word_scan
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.word_arrays import WordRows, to_rows, to_words
from tilewright.study.index_builder import WordIds, build_index, find_keys, row_keys

WordMask = NDArray[np.bool_]
LETTER_CODE_COUNT = 64


class WordIndex:
    """A word's id is its place in alphabetical order."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.tiles, self.alphabet = lexicon, lexicon._tiles, lexicon._alphabet
        self.key = f"{lexicon.digest} {self.tiles.to_dict() | {'name': ''}}"
        self._kept: dict[tuple[str, str], CachedTables] = {}
        tables = self.cached_tables("index1", "", partial(build_index, lexicon))
        self.lengths = np.frombuffer(tables["lengths"], np.uint8)
        count = len(self.lengths)
        self.rows: WordRows = np.frombuffer(tables["rows"], np.uint8).reshape(count, -1)
        self.longest = self.rows.shape[1] - 1
        self.keys = row_keys(self.rows)
        self.all_ids: WordIds = np.arange(count, dtype=np.int32)
        self.letters = np.frombuffer(tables["letters"], np.uint64)  # each word's, as a set
        self.vowels = np.frombuffer(tables["vowels"], np.uint8)
        self.unique = np.frombuffer(tables["unique"], np.uint8)
        self.points = np.frombuffer(tables["points"], np.uint16)
        self.anagrams = np.frombuffer(tables["anagrams"], np.int32)
        self.front_hooks = np.frombuffer(tables["front_hooks"], np.uint64)
        self.back_hooks = np.frombuffer(tables["back_hooks"], np.uint64)
        self.drops_front = np.frombuffer(tables["drops_front"], np.bool_)  # and is still a word
        self.drops_back = np.frombuffer(tables["drops_back"], np.bool_)
        self.by_alphagram = np.frombuffer(tables["by_alphagram"], np.int32)
        self.alphagrams: WordRows = np.frombuffer(tables["alphagrams"], np.uint8).reshape(count, -1)
        self._alphagram_keys = row_keys(self.alphagrams)  # like them, in `by_alphagram` order
        # These go by the most blanks that may be used.
        self.ways = np.frombuffer(tables["ways"], np.float64).reshape(-1, count)
        self.by_ways = np.frombuffer(tables["by_ways"], np.int32).reshape(-1, count)
        self.ranks = np.frombuffer(tables["ranks"], np.int32).reshape(-1, count)

    def cached_tables(
        self, kind: str, source: str, build: Callable[[], Mapping[str, Any]]
    ) -> CachedTables:
        """Further columns, which are built when they are first wanted."""
        if (kind, source) not in self._kept:
            self._kept[kind, source] = cached_tables(kind, f"{self.key} {source}", build)
        return self._kept[kind, source]

    def id_of(self, codes: bytes) -> int | None:
        at = int(self.keys.searchsorted(codes[: self.longest + 1]))
        return at if at < len(self.keys) and self.keys[at] == codes and 0 not in codes else None

    def ids_of(self, rows: WordRows) -> WordIds:
        """-1 for a row that is no word."""
        return find_keys(self.keys, row_keys(rows))

    def anagrams_of(self, codes: bytes) -> WordIds:
        wanted = bytes(sorted(codes))[: self.longest + 1]
        first, end = (self._alphagram_keys.searchsorted(wanted, x) for x in ("left", "right"))
        return self.by_alphagram[first:end]

    def words(self, ids: WordIds) -> list[str]:
        return to_words(self.rows[ids], self.alphabet)

    def codes(self, word: int) -> bytes:
        return bytes(self.keys[word])

    def mask_of_words(self, words: Iterable[str]) -> WordMask:
        """Which of this list's words are among those."""
        rows, spelled = to_rows("\n".join(words), self.alphabet, self.longest + 1)
        ids = self.ids_of(rows[spelled])
        return self.mask_of(ids[ids >= 0])

    def shared_mask(self, other: Lexicon) -> WordMask:
        tables = self.cached_tables(
            "shared1", other.digest, lambda: {"mask": self.mask_of_words(other)}
        )
        return np.frombuffer(tables["mask"], np.bool_)

    def mask_of(self, ids: WordIds) -> WordMask:
        mask = np.zeros(len(self.lengths), np.bool_)
        mask[ids] = True
        return mask

    def ids_of_length(self, least: int, most: int | None = None) -> WordIds:
        fitting = (self.lengths >= least) & (self.lengths <= (least if most is None else most))
        return np.flatnonzero(fitting).astype(np.int32)

    def count_covered(
        self, among: WordIds, held: bytes, sets: Iterable[Iterable[int]] = ()
    ) -> NDArray[np.uint8]:
        """How many letters of each word these tiles can supply. A set is any one of its letters."""
        counts = np.bincount(np.frombuffer(held, np.uint8), minlength=LETTER_CODE_COUNT).clip(
            max=255
        )
        accepts, place = np.zeros(LETTER_CODE_COUNT, np.uint32), 0
        for place, letters in enumerate(sets, 1):
            accepts[list(letters)] |= 1 << place - 1
        found = np.empty(len(among), np.uint8)
        word_scan.count_covered(self.rows, among, counts.astype(np.uint8), accepts, place, found)
        return found
