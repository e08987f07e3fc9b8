"""Between letters as people type them and as the index numbers them."""

import re
from collections.abc import Iterable

from tilewright.errors import MalformedError, quoted
from tilewright.tiles.alphabet import BLANK, Alphabet, join

MOST_LETTERS = 100


def tiles_of(text: str, alphabet: Alphabet, also: str = "") -> list[str]:
    """In any case. A space or a bar keeps apart letters that would otherwise be one tile."""
    if len(text) > 4 * MOST_LETTERS:
        raise MalformedError(f"{quoted(text)} is too long: the limit is {MOST_LETTERS} letters")
    parts = re.split(r"[\s|]+", alphabet.spelling(text))
    return [tile for part in parts for tile in alphabet.split(part, also=also, greedy=True)]


def codes_of(text: str, alphabet: Alphabet, *, blanks: bool = False) -> bytes:
    """A blank is 0."""
    tiles = tiles_of(text, alphabet, BLANK * blanks)
    if not tiles:
        raise MalformedError("give some letters")
    return bytes(map(alphabet.numbers.__getitem__, tiles))


def tiles_from(codes: Iterable[int], alphabet: Alphabet) -> list[str]:
    return [alphabet.letters[code - 1] if code else BLANK for code in codes]


def text_of(codes: Iterable[int], alphabet: Alphabet) -> str:
    """What `codes_of` reads back as the same tiles."""
    tiles = tiles_from(codes, alphabet)
    text = "".join(tiles)
    has_long_tiles = len("".join(alphabet.letters)) > len(alphabet.letters)
    return "|".join(tiles) if has_long_tiles and tiles_of(text, alphabet, BLANK) != tiles else text


def alphagram_of(codes: bytes) -> bytes:
    """Blanks come last."""
    return bytes(sorted(codes, key=lambda code: code or 255))


def codes_in(letter_set: int) -> list[int]:
    """In a set of letters, each has the bit of its number."""
    return [code for code in range(1, letter_set.bit_length()) if letter_set >> code & 1]


def letters_in(letter_set: int, alphabet: Alphabet) -> str:
    return join(tiles_from(codes_in(letter_set), alphabet))
