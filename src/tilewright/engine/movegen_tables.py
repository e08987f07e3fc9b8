"""Builds the kernel's `MoveGenTables` from a rule set and a word list."""

from functools import lru_cache

from tilewright.engine.leave_ranks import leave_steps
from tilewright.game.rules import Rules
from tilewright.kernel.movegen import MoveGenTables
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.layout import PREMIUMS

_STANDARD_SIDE = 15


def suits_span_search(rules: Rules) -> bool:
    """Say whether span search, the fast move generator, can handle this board and tile set.

    It keeps points in bytes: those of a line's tiles, and what one square's premiums add to a tile.
    """
    layout = rules.board
    squares = {PREMIUMS[mark] for row in layout.rows for mark in row}
    greatest_extra = max(letter * (4 + word) - 4 for letter, word in squares)
    most_tiles = max(layout.height, layout.width) - 1
    return max(rules.tiles.points) * max(greatest_extra, most_tiles) <= 255


def board_cost(rules: Rules) -> float:
    """Return about how many times longer span search takes here than on the standard board."""
    return max(rules.board.height * rules.board.width / _STANDARD_SIDE**2, 1)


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
        longest_word = _longest_word(lexicon, rules)
        spans = lexicon._span_tables(tiles.alphabet, leave_steps(tiles), longest_word)
        tables.add_span_tables(
            longest_word=longest_word,
            bucket_ranges=spans["bucket_ranges"].cast("I"),
            stored_buckets=spans["stored_buckets"].cast("I")[0],
            buckets=spans["buckets"].cast("I"),
            slots=spans["slots"],
            completions=spans["completions"].cast("I"),
            run_infos=spans["run_infos"],
        )
    return tables


def _longest_word(lexicon: Lexicon, rules: Rules) -> int:
    """Return the length of the longest word for the span tables, which most boards can share."""
    counts = lexicon._graph(rules.tiles.alphabet)["by_length"].cast("I")
    if max(rules.board.height, rules.board.width) <= _STANDARD_SIDE:
        counts = counts[: _STANDARD_SIDE + 1]
    return max((length for length, count in enumerate(counts) if count), default=2)
