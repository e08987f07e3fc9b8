"""Converts between typed text, tiles, and the letter codes that the word index uses.

A letter's code is its position in the alphabet, counted from 1, and a blank's is 0. A letter set is
an integer with one bit for each code.
"""

import re
from collections.abc import Iterable

from tilewright.errors import MalformedError, quoted
from tilewright.tiles.alphabet import BLANK, Alphabet, join_tiles

MAX_TYPED_LETTERS = 100


def parse_tiles(text: str, alphabet: Alphabet, also: str = "") -> list[str]:
    """Split text of any case into tiles, accepting the characters in `also` as tiles too.

    A space or a bar separates letters that would otherwise be read as one tile, such as C|H.
    """
    if len(text) > 4 * MAX_TYPED_LETTERS:
        cause = f"{quoted(text)} is too long: the limit is {MAX_TYPED_LETTERS} letters"
        raise MalformedError(cause)
    parts = re.split(r"[\s|]+", alphabet.spelling(text))
    return [tile for part in parts for tile in alphabet.split(part, also=also, greedy=True)]


def parse_codes(text: str, alphabet: Alphabet, *, blanks: bool = False) -> bytes:
    """Parse text into letter codes. With `blanks`, a ? is accepted and becomes 0."""
    tiles = parse_tiles(text, alphabet, BLANK if blanks else "")
    if not tiles:
        raise MalformedError("give some letters")
    return bytes(map(alphabet.numbers.__getitem__, tiles))


def codes_to_tiles(codes: Iterable[int], alphabet: Alphabet) -> list[str]:
    return [alphabet.letters[code - 1] if code else BLANK for code in codes]


def codes_to_text(codes: Iterable[int], alphabet: Alphabet) -> str:
    """Write letter codes as text, adding bars if `parse_codes` would otherwise misread it."""
    tiles = codes_to_tiles(codes, alphabet)
    text = "".join(tiles)
    has_long_tiles = len("".join(alphabet.letters)) > len(alphabet.letters)
    is_ambiguous = has_long_tiles and parse_tiles(text, alphabet, BLANK) != tiles
    return "|".join(tiles) if is_ambiguous else text


def alphagram_codes(codes: bytes) -> bytes:
    """Sort letter codes into alphabetical order, with blanks last."""
    return bytes(sorted(codes, key=lambda code: code or 255))


def letter_set(tiles: Iterable[str], alphabet: Alphabet) -> int:
    return sum(1 << alphabet.numbers[tile] for tile in set(tiles))


def codes_in_set(letters: int) -> list[int]:
    """List the letter codes in a letter set."""
    return [code for code in range(1, letters.bit_length()) if letters >> code & 1]


def letters_in_set(letters: int, alphabet: Alphabet) -> str:
    return join_tiles(codes_to_tiles(codes_in_set(letters), alphabet))
