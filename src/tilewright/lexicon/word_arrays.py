"""Converts between words as text and words as NumPy rows of letter numbers, padded with zeros."""

import re

import numpy as np
from numpy.typing import NDArray

from tilewright.tiles.alphabet import Alphabet

WordRows = NDArray[np.uint8]
_FOREIGN = 127
_PRIVATE_USE = 0xE000


def to_rows(words: str, alphabet: Alphabet, width: int) -> tuple[WordRows, NDArray[np.bool_]]:
    """Encode each line of `words` as letter numbers. Also return a mask of the playable ones."""
    single = {}
    for number, letter in enumerate(alphabet.letters, 1):
        single[letter] = letter if len(letter) == 1 else chr(_PRIVATE_USE + number)
    if longer := sorted((x for x in alphabet.letters if len(x) > 1), key=len, reverse=True):
        words = re.sub("|".join(map(re.escape, longer)), lambda found: single[found[0]], words)
    numbers = dict.fromkeys(map(ord, set(words)), _FOREIGN) | {ord("\n"): 0}
    numbers |= {ord(character): number for number, character in enumerate(single.values(), 1)}
    codes = np.frombuffer((words + "\n").translate(numbers).encode("ascii"), np.uint8)
    ends = np.flatnonzero(codes == 0)
    starts = np.concatenate(([0], ends[:-1] + 1))
    rows = np.empty((len(ends), width), np.uint8)
    for place in range(width):
        rows[:, place] = codes[np.minimum(starts + place, ends)]
    lengths = ends - starts
    return rows, (lengths >= 2) & (lengths <= width) & ~(rows == _FOREIGN).any(axis=1)


def to_words(rows: WordRows, alphabet: Alphabet) -> list[str]:
    ended = np.column_stack((rows, np.full(len(rows), _FOREIGN, np.uint8)))
    letters = dict(enumerate(alphabet.letters, 1)) | {_FOREIGN: "\n"}
    return str(ended[ended != 0].tobytes(), "ascii").translate(letters).split()


def lengths_of(rows: WordRows) -> NDArray[np.uint8]:
    lengths: NDArray[np.uint8] = (rows != 0).sum(axis=1, dtype=np.uint8)
    return lengths
