"""Invents plausible phonies for the valid-or-phony quiz."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import islice, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.lexicon.word_arrays import WordRows
from tilewright.study.index import LETTER_CODE_COUNT, WordIndex

_NGRAM_LENGTH = 4  # a phony looks likely if each run of this many letters is common in real words
_CANDIDATES = 3
_MIN_WORDS_FOR_A_PATTERN = 5


def similarity_test(words: Sequence[bytes]) -> Callable[[bytes], bool]:
    """Return a function that tests whether a phony resembles the real words of a quiz.

    A phony without their lengths and their shared prefix, suffix and letters is easy to spot.
    """
    lengths, many = set(map(len, words)), words if len(words) >= _MIN_WORDS_FOR_A_PATTERN else [b""]
    start, end = _common_prefix(many), _common_prefix([word[::-1] for word in many])[::-1]
    letters = reduce(Counter.__and__, map(Counter, many))
    return lambda phony: (
        len(phony) in lengths
        and phony.startswith(start)
        and phony.endswith(end)
        and letters <= Counter(phony)
    )


def make_phony(
    index: WordIndex, word: bytes, fits: Callable[[bytes], bool], rng: random.Random
) -> bytes | None:
    """Return a likely misspelling of the word that passes `fits` and is not in the list, if any."""
    tables = index.cached_tables("runs1", "", partial(_count_ngrams, index))
    runs, counts = (np.frombuffer(tables[name], np.uint32) for name in ("runs", "counts"))
    candidates = sorted(set(_misspellings(index, word)))
    if not candidates:
        return None
    rows = np.array([list(x.ljust(len(word) + 1, b"\0")) for x in candidates], np.uint8)
    ngrams = _ngrams(rows)
    at = np.minimum(np.searchsorted(runs, ngrams), len(runs) - 1)
    seen = np.where(ngrams == 0, counts.max(), np.where(runs[at] == ngrams, counts[at], 0))
    likeness = seen.min(axis=1) * np.where(rows[:, -1] == 0, 1, 0.25)
    ranked = (candidates[at] for at in np.argsort(-likeness, kind="stable"))
    likeliest = list(islice((x for x in ranked if fits(x) and index.id_of(x) is None), _CANDIDATES))
    return rng.choice(likeliest) if likeliest else None


def _common_prefix(words: Sequence[bytes]) -> bytes:
    pairs = zip(min(words), max(words), strict=False)
    return bytes(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _misspellings(index: WordIndex, word: bytes) -> Iterator[bytes]:
    """Yield the word with two neighbours swapped, one letter changed, or one letter added.

    A vowel is changed only for a vowel, and a consonant for a consonant.
    """
    alphabet = index.alphabet
    vowels = {alphabet.numbers[vowel] for vowel in index.tiles.vowels}
    for at, letter in enumerate(word):
        yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
        for code in range(1, len(alphabet.letters) + 1):
            if (code in vowels) == (letter in vowels):
                yield word[:at] + bytes([code]) + word[at + 1 :]
    if len(word) > 3:
        yield from (word + bytes([code]) for code in range(1, len(alphabet.letters) + 1))


def _ngrams(rows: WordRows) -> NDArray[np.uint32]:
    """Encode each run of four letters, word ends included, as a number (0 past the end)."""
    padded = np.pad(rows, ((0, 0), (1, _NGRAM_LENGTH - 2)))
    runs = np.zeros(rows.shape, np.uint32)
    for step in range(_NGRAM_LENGTH):
        runs = runs * np.uint32(LETTER_CODE_COUNT) + padded[:, step : step + rows.shape[1]]
    return runs


def _count_ngrams(index: WordIndex) -> dict[str, Any]:
    runs, counts = np.unique(_ngrams(index.rows), return_counts=True)
    return {"runs": runs, "counts": counts.astype(np.uint32)}
