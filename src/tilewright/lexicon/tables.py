"""Builds the tables for the two move generators: the GADDAG, and span search's hash tables."""

from typing import Any

import numpy as np

from tilewright import progress
from tilewright.kernel import span_tables
from tilewright.lexicon.graph import build_word_graph
from tilewright.lexicon.rack_ranks import rank_count, rank_steps
from tilewright.lexicon.word_arrays import WordRows, lengths_of, to_rows
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import RACK_SIZE

_SLOT = 16
_MAX_BLOCK_LENGTH = 8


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


def build_span_tables(words: str, alphabet: Alphabet, name: str) -> dict[str, Any]:
    kinds = len(alphabet.letters) + 1
    with progress.task(f"Building the search tables of {name}", 4) as advance:
        rows, spelled = to_rows(words, alphabet, _SLOT)
        rows = rows[spelled & (rows[:, -1] == 0)]
        advance(1)
        tables = _build_word_buckets(rows)
        advance(1)
        tables["completions"] = np.zeros(rank_count(kinds, RACK_SIZE), np.uint32)
        steps = np.array(rank_steps(kinds), np.uint32)
        span_tables.mark_completions(rows, steps, tables["completions"])
        advance(1)
        blocks = 2 * (kinds + int((lengths_of(rows) <= _MAX_BLOCK_LENGTH).sum()))
        tables["blocks"] = np.zeros(blocks * span_tables.RUN_INFO_SIZE, np.uint8)
        span_tables.describe_runs(rows, kinds, tables["blocks"])
        advance(1)
    return tables


def _build_word_buckets(rows: WordRows) -> dict[str, Any]:
    """Build two hash tables for each word length: of whole words, and of words less one letter."""
    words = np.bincount(lengths_of(rows), minlength=_SLOT)
    sizes = np.column_stack((2 * words, np.arange(_SLOT) * words * 2 // 3)).ravel() // 8 * 8 + 8
    shelves = np.column_stack((np.cumsum(sizes) - sizes, sizes)).astype(np.uint32).ravel()
    buckets = np.zeros(sizes.sum() + 1, np.uint32)
    sieve = np.zeros(sizes.sum() // 8, np.uint64)
    span_tables.index_words(rows, shelves, buckets, sieve, np.zeros((0, _SLOT), np.uint8))
    np.cumsum(buckets, out=buckets)
    slots = np.zeros((int(buckets[-1]) + 4, _SLOT), np.uint8)  # padded: read in groups
    span_tables.index_words(rows, shelves, buckets, sieve, slots)
    return {"shelves": shelves, "sieve": sieve, "buckets": buckets, "slots": slots}
