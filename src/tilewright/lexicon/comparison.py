"""Compares two word lists."""

from dataclasses import dataclass

import numpy as np

from tilewright.lexicon.models import LexiconData
from tilewright.lexicon.word_arrays import lengths_of, to_rows
from tilewright.tiles.layout import MAX_BOARD_SIDE


@dataclass(frozen=True)
class SizeChange:
    first: int
    second: int
    added: int
    removed: int


@dataclass(frozen=True)
class Comparison:
    """The words that the second list adds and removes, sorted by length and then by letter."""

    first: str
    second: str
    added: list[str]
    removed: list[str]
    sizes: dict[int, SizeChange]  # by length


def compare(first: LexiconData, second: LexiconData) -> Comparison:
    old, new = set(first.words()), set(second.words())
    added, gains = _by_length(sorted(new - old), second)
    removed, losses = _by_length(sorted(old - new), first)
    _, before = _by_length(list(old), first)
    sizes = {
        length: SizeChange(count, count + gain - loss, gain, loss)
        for length, (count, gain, loss) in enumerate(zip(before, gains, losses, strict=True))
        if count or gain
    }
    return Comparison(first.name, second.name, added, removed, sizes)


def _by_length(words: list[str], lexicon: LexiconData) -> tuple[list[str], list[int]]:
    rows, _ = to_rows("\n".join(words), lexicon.tiles.alphabet, MAX_BOARD_SIDE)
    lengths = lengths_of(rows)[: len(words)]
    order = np.argsort(lengths, kind="stable").tolist()
    return [words[at] for at in order], np.bincount(lengths, minlength=MAX_BOARD_SIDE + 1).tolist()
