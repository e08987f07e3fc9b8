"""Builds the tables for the two move generators: the GADDAG, and span search's hash tables."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright import progress
from tilewright.kernel import span_tables
from tilewright.lexicon.graph import build_word_graph
from tilewright.lexicon.word_arrays import WordRows, lengths_of, to_rows
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import MAX_BOARD_SIDE

_SLOT = 16
_MAX_RUN_LENGTH = 8
_COMPLETIONS_PER_WORD = 128
_MAX_COMPLETIONS = 2**25
_MAX_KEYS_WITH_A_BLANK = 6_000_000  # about 100 MB; English has 2.5 million


def build_graph_table(words: str, alphabet: Alphabet, name: str) -> dict[str, Any]:
    with progress.task(f"Building the word graph of {name}", 3) as advance:
        rows, spelled = to_rows(words, alphabet, MAX_BOARD_SIDE)
        rows = rows[spelled]
        lengths = lengths_of(rows)
        advance(1)
        graph = build_word_graph(rows, lengths, with_gaddag=True)
        advance(2)
    by_length = np.bincount(lengths, minlength=MAX_BOARD_SIDE + 1).astype(np.uint32)
    return {"graph": graph, "by_length": by_length}


def build_span_tables(
    words: str, alphabet: Alphabet, name: str, rank_steps: list[list[int]], longest_word: int
) -> dict[str, Any]:
    """Build span search's tables, of the words of up to `longest_word` letters."""
    kinds = len(alphabet.letters) + 1
    with progress.task(f"Building the search tables of {name}", 4) as advance:
        rows, spelled = to_rows(words, alphabet, max(longest_word + 1, _SLOT))
        rows = rows[spelled & (rows[:, longest_word] == 0)]
        advance(1)
        tables = _build_word_buckets(rows)
        advance(1)
        short_words = int((lengths_of(rows) <= _MAX_RUN_LENGTH).sum())
        tables["completions"] = _build_completions(rows, short_words, rank_steps)
        advance(1)
        runs = 2 * (kinds + short_words)
        tables["run_infos"] = np.zeros(runs * span_tables.RUN_INFO_SIZE, np.uint8)
        span_tables.describe_runs(rows, kinds, tables["run_infos"])
        advance(1)
    return tables


def _build_completions(
    rows: WordRows, short_words: int, rank_steps: list[list[int]]
) -> NDArray[np.uint32]:
    """Build the table of the letters with which each set of up to seven tiles makes a word.

    With a short list or a large alphabet nearly all of it would be empty, so sets share entries.
    That can only let a set through to a look-up that finds nothing.
    """
    enough = 1 << (_COMPLETIONS_PER_WORD * (short_words + 1)).bit_length()
    completions = np.zeros(min(sum(rank_steps[-1]) + 1, enough, _MAX_COMPLETIONS), np.uint32)
    span_tables.mark_completions(rows, np.array(rank_steps, np.uint32), completions)
    return completions


def _build_word_buckets(rows: WordRows) -> dict[str, Any]:
    """Build two hash tables for each word length: of whole words, and of words less one letter.

    The second kind would take over 400 MB for a list as long as the Polish one. So from the length
    at which they grow too large, or a word needs two slots, they are Bloom filters alone.
    """
    lengths = np.arange(MAX_BOARD_SIDE + 1)
    words = np.bincount(lengths_of(rows), minlength=len(lengths))
    sizes = np.concatenate((words // 2, lengths * words // 6)) + 1
    by_kind = np.column_stack((np.cumsum(sizes) - sizes, sizes)).reshape(2, -1, 2)
    ranges = by_kind.swapaxes(0, 1).astype(np.uint32).ravel()
    is_stored = (np.cumsum(lengths * words) <= _MAX_KEYS_WITH_A_BLANK) & (lengths < _SLOT)
    stored = np.array([sizes[: len(lengths) + is_stored.sum()].sum()], np.uint32)
    buckets = np.zeros((sizes.sum() + 1, 2), np.uint32)
    span_tables.index_words(rows, ranges, buckets, stored[0], np.zeros((0, _SLOT), np.uint8))
    buckets[:, 1] = np.cumsum(buckets[:, 1], dtype=np.uint32)
    slots = np.zeros((int(buckets[-1, 1]) + 4, _SLOT), np.uint8)  # padded: read in groups
    span_tables.index_words(rows, ranges, buckets, stored[0], slots)
    return {"bucket_ranges": ranges, "buckets": buckets, "stored_buckets": stored, "slots": slots}
