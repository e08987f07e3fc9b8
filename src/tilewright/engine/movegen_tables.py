"""Hands a rule set and a word list to the kernel."""

from functools import lru_cache

from tilewright.engine.leaves import leave_steps
from tilewright.game.rules import Rules
from tilewright.kernel.finder import Kit
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.layout import PREMIUMS

_LONGEST_LINE = 15
_MOST_LETTERS = 30


def suits_span_search(rules: Rules) -> bool:
    """Span search keeps a line in 15 lanes, a set of letters in 32 bits, and points in a byte."""
    layout, tiles = rules.board, rules.tiles
    squares = {PREMIUMS[mark] for row in layout.rows for mark in row}
    greatest_extra = max(letter * (4 + word) - 4 for letter, word in squares)
    return (
        max(layout.height, layout.width) <= _LONGEST_LINE
        and len(tiles.counts) <= _MOST_LETTERS
        and max(tiles.points) * max(greatest_extra, _LONGEST_LINE) <= 255
    )


@lru_cache(maxsize=8)
def load_movegen_tables(lexicon: Lexicon, rules: Rules, *, with_spans: bool) -> Kit:
    layout, tiles = rules.board, rules.tiles
    kit = Kit(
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
        tables = lexicon._span_tables(tiles.alphabet)
        kit.add_span_tables(
            shelves=tables["shelves"].cast("I"),
            sieve=tables["sieve"].cast("Q"),
            buckets=tables["buckets"].cast("I"),
            slots=tables["slots"],
            completions=tables["completions"].cast("I"),
            blocks=tables["blocks"],
        )
    return kit
