"""Builds the kernel's `MoveGenTables` from a rule set and a word list."""

from functools import lru_cache

from tilewright.engine.leave_ranks import leave_steps
from tilewright.game.rules import Rules
from tilewright.kernel.movegen import MoveGenTables
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.layout import PREMIUMS

_MAX_LINE_LENGTH = 15
_MAX_LETTERS = 30


def suits_span_search(rules: Rules) -> bool:
    """Say whether span search, the fast move generator, can handle this board and tile set.

    Span search needs lines of at most 15 squares, a set of letters to fit 32 bits, and points a
    byte.
    """
    layout, tiles = rules.board, rules.tiles
    squares = {PREMIUMS[mark] for row in layout.rows for mark in row}
    greatest_extra = max(letter * (4 + word) - 4 for letter, word in squares)
    return (
        max(layout.height, layout.width) <= _MAX_LINE_LENGTH
        and len(tiles.counts) <= _MAX_LETTERS
        and max(tiles.points) * max(greatest_extra, _MAX_LINE_LENGTH) <= 255
    )


@lru_cache(maxsize=8)
def load_movegen_tables(lexicon: Lexicon, rules: Rules, *, with_spans: bool) -> MoveGenTables:
    layout, tiles = rules.board, rules.tiles
    tables = MoveGenTables(
        letter_premiums=tuple([PREMIUMS[mark][0] for mark in row] for row in layout.rows),
        word_premiums=tuple([PREMIUMS[mark][1] for mark in row] for row in layout.rows),
        start=tuple(layout.start),
        symmetric=layout.symmetric,
        points=(0, *tiles.points),
        counts=(tiles.blanks, *tiles.counts),
        vowels=(False, *(letter in tiles.vowels for letter in tiles.alphabet.letters)),
        bingo_bonus=rules.bingo_bonus,
        exchange_minimum=rules.exchange_minimum,
        rank_steps=leave_steps(tiles),
        graph=lexicon._graph(tiles.alphabet)["graph"].cast("I"),
    )
    if with_spans and suits_span_search(rules):
        spans = lexicon._span_tables(tiles.alphabet)
        tables.add_span_tables(
            bucket_ranges=spans["shelves"].cast("I"),
            bloom=spans["sieve"].cast("Q"),
            buckets=spans["buckets"].cast("I"),
            slots=spans["slots"],
            completions=spans["completions"].cast("I"),
            run_infos=spans["blocks"],
        )
    return tables
