"""Builds the columns of a `WordIndex`. Each word is a row of letter codes, padded with zeros."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright import progress
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.word_arrays import WordRows, lengths_of, to_rows
from tilewright.study.probability import count_ways
from tilewright.tiles.layout import MAX_BOARD_SIDE

WordIds = NDArray[np.int32]


def row_keys(rows: WordRows) -> NDArray[np.bytes_]:
    """View each row as one byte string, so that whole rows can be sorted and searched."""
    keys: NDArray[np.bytes_] = np.ascontiguousarray(rows).view(f"S{rows.shape[1]}")[:, 0]
    return keys


def find_keys(keys: NDArray[np.bytes_], wanted: NDArray[np.bytes_]) -> WordIds:
    """Return the position of each wanted key among the sorted `keys`, or -1 if it is absent."""
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1).astype(np.int32)


def sorted_letters(rows: WordRows) -> WordRows:
    """Sort the letters of each row. Subtracting 1 wraps the padding to 255, so it stays last."""
    one = np.uint8(1)
    return np.sort(rows - one, axis=1) + one


def trim_ends(rows: WordRows, front: int, back: int) -> WordRows:
    """Return the rows without their first `front` and last `back` letters."""
    kept = np.zeros_like(rows)
    kept[:, : rows.shape[1] - front] = rows[:, front:]
    if back:
        kept[np.arange(rows.shape[1]) >= lengths_of(kept).astype(int)[:, None] - back] = 0
    return kept


def rank_by_length(
    values: NDArray[Any], by_alphagram: WordIds, lengths: NDArray[np.uint8]
) -> tuple[WordIds, WordIds]:
    """Return the word ids by descending value, and each word's rank among words of its length."""
    order = by_alphagram[np.argsort(-values[by_alphagram].astype(float), kind="stable")]
    by_length = order[np.argsort(lengths[order], kind="stable")]
    counts = np.bincount(lengths)
    ranks = np.empty(len(order), np.int32)
    ranks[by_length] = np.arange(len(order)) + 1 - np.repeat(np.cumsum(counts) - counts, counts)
    return order, ranks


def build_index(lexicon: Lexicon) -> dict[str, Any]:
    tiles = lexicon._tiles
    with progress.task(f"Indexing the words of {lexicon.name}", 4) as advance:
        rows, spelled = to_rows(lexicon._data.read_words(), tiles.alphabet, MAX_BOARD_SIDE + 1)
        rows = rows[spelled][:, : int(lengths_of(rows).max()) + 1]
        rows = rows[np.argsort(row_keys(rows), kind="stable")]
        lengths, letters = lengths_of(rows), sorted_letters(rows)
        advance(1)
        by_alphagram = np.argsort(row_keys(letters), kind="stable").astype(np.int32)
        in_order = row_keys(letters)[by_alphagram]
        starts = np.flatnonzero(np.concatenate(([True], in_order[1:] != in_order[:-1], [True])))
        anagrams = np.empty(len(rows), np.int32)
        anagrams[by_alphagram] = np.repeat(np.diff(starts), np.diff(starts))
        advance(1)
        ways = count_ways(rows, tiles)
        orders, ranks = zip(*(rank_by_length(x, by_alphagram, lengths) for x in ways), strict=True)
        advance(1)
        is_vowel = np.array([0, *(x in tiles.vowels for x in tiles.alphabet.letters)], np.uint8)
        last_letters = rows[np.arange(len(rows)), lengths - 1]
        return {
            "rows": rows,
            "lengths": lengths,
            "letters": _letter_sets(rows),
            "vowels": is_vowel[rows].sum(axis=1, dtype=np.uint8),
            "unique": (letters[:, :-1] != letters[:, 1:]).sum(axis=1, dtype=np.uint8),
            "points": np.array([0, *tiles.points], np.uint8)[rows].sum(axis=1, dtype=np.uint16),
            "anagrams": anagrams,
            "alphagrams": letters[by_alphagram],
            "by_alphagram": by_alphagram,
            "ways": ways,
            "by_ways": np.array(orders),
            "ranks": np.array(ranks),
            **_hook_columns(rows, "front", trim_ends(rows, 1, 0), rows[:, 0]),
            **_hook_columns(rows, "back", trim_ends(rows, 0, 1), last_letters),
        }


def _letter_sets(rows: WordRows) -> NDArray[np.uint64]:
    letters = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        letters |= np.uint64(1) << column.astype(np.uint64)
    return letters & ~np.uint64(1)


def _hook_columns(
    rows: WordRows, end: str, shorter: WordRows, letters: NDArray[np.uint8]
) -> dict[str, Any]:
    hooked = find_keys(row_keys(rows), row_keys(shorter))
    is_hook, taken = hooked >= 0, np.zeros(len(rows), np.uint64)
    np.bitwise_or.at(taken, hooked[is_hook], np.uint64(1) << letters[is_hook].astype(np.uint64))
    return {f"{end}_hooks": taken, f"drops_{end}": is_hook}
