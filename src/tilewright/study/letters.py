"""Between letters as people type them and as the index numbers them."""

import re
from collections.abc import Iterable

from tilewright.errors import MalformedError, quoted
from tilewright.tiles.alphabet import BLANK, Alphabet, join_tiles

MAX_TYPED_LETTERS = 100


def parse_tiles(text: str, alphabet: Alphabet, also: str = "") -> list[str]:
    """In any case. A space or a bar keeps apart letters that would otherwise be one tile."""
    if len(text) > 4 * MAX_TYPED_LETTERS:
        raise MalformedError(
            f"{quoted(text)} is too long: the limit is {MAX_TYPED_LETTERS} letters"
        )
    parts = re.split(r"[\s|]+", alphabet.spelling(text))
    return [tile for part in parts for tile in alphabet.split(part, also=also, greedy=True)]


def parse_codes(text: str, alphabet: Alphabet, *, blanks: bool = False) -> bytes:
    """A blank is 0."""
    tiles = parse_tiles(text, alphabet, BLANK * blanks)
    if not tiles:
        raise MalformedError("give some letters")
    return bytes(map(alphabet.numbers.__getitem__, tiles))


def codes_to_tiles(codes: Iterable[int], alphabet: Alphabet) -> list[str]:
    return [alphabet.letters[code - 1] if code else BLANK for code in codes]


def codes_to_text(codes: Iterable[int], alphabet: Alphabet) -> str:
    """What `parse_codes` reads back as the same tiles."""
    tiles = codes_to_tiles(codes, alphabet)
    text = "".join(tiles)
    has_long_tiles = len("".join(alphabet.letters)) > len(alphabet.letters)
    return (
        "|".join(tiles) if has_long_tiles and parse_tiles(text, alphabet, BLANK) != tiles else text
    )


def alphagram_codes(codes: bytes) -> bytes:
    """Blanks come last."""
    return bytes(sorted(codes, key=lambda code: code or 255))


def codes_in_set(letter_set: int) -> list[int]:
    """In a set of letters, each has the bit of its number."""
    return [code for code in range(1, letter_set.bit_length()) if letter_set >> code & 1]


def letters_in_set(letter_set: int, alphabet: Alphabet) -> str:
    return join_tiles(codes_to_tiles(codes_in_set(letter_set), alphabet))
