"""The letters of a tile set, and how tiles are written and parsed as text.

A tile is a string. It may have several characters (Spanish CH), and is then written as `[CH]`. A
blank is `?` on a rack, and a lower-case letter once it has been played.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tilewright.errors import MalformedError, quoted
from tilewright.tiles.transliteration import transliterate

BLANK = "?"
MAX_LETTERS = 63
_TURKISH_LOWER = {ord("I"): "\u0131", ord("İ"): "i"}
_RESERVED = set('?._-+()[]|/;:,#>"')


@dataclass(frozen=True)
class Alphabet:
    """A tile set's letters in order, and how a blank is written when it stands for each."""

    letters: tuple[str, ...]
    blank_forms: tuple[str, ...]

    def __post_init__(self) -> None:
        count = len(self.letters)
        if not 1 <= count <= MAX_LETTERS:
            raise MalformedError(f"a tile set has 1 to {MAX_LETTERS} letters, not {count}")
        if len(self.blank_forms) != count:
            raise MalformedError("each letter needs one form for a blank that stands for it")
        seen = set()
        for form in (*self.letters, *self.blank_forms):
            unusable = any(c in _RESERVED or c.isdigit() or c.isspace() for c in form)
            if unusable or not form.isprintable() or not 1 <= len(form) <= 8:
                raise MalformedError(
                    f"{quoted(form)} cannot be a tile: use up to 8 characters, "
                    "without digits, spaces or punctuation"
                )
            if form in seen:
                raise MalformedError(f"the tile {quoted(form)} is listed twice")
            seen.add(form)

    @classmethod
    def of(cls, letters: Iterable[str]) -> "Alphabet":
        """Build an alphabet. Blanks are lower case, or end in `*` if the script has no case."""
        listed = tuple(letters)
        special = _TURKISH_LOWER if "İ" in listed else {}
        small = {x: x.translate(special).lower() for x in listed}
        return cls(listed, tuple(f"{x}*" if small[x] == x else small[x] for x in listed))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Map each tile to its letter's number, counted from 1. An unplayed blank is 0."""
        numbered = [*enumerate(self.letters, 1), *enumerate(self.blank_forms, 1), (0, BLANK)]
        return {tile: number for number, tile in numbered}

    @cached_property
    def _rack_forms(self) -> dict[str, str]:
        return {tile: BLANK if self.is_blank(tile) else tile for tile in self.numbers}

    def letter(self, tile: str) -> str:
        return self.letters[self.numbers[tile] - 1]

    def blank_for(self, tile: str) -> str:
        return self.blank_forms[self.numbers[tile] - 1]

    def is_blank(self, tile: str) -> bool:
        return tile == BLANK or self.blank_for(tile) == tile

    def on_rack(self, tile: str) -> str:
        """Return a played tile as it was on the rack: `?` for a blank, else itself."""
        return self._rack_forms[tile]

    def as_rack(self, tiles: Iterable[str]) -> tuple[str, ...]:
        """Return played tiles as they were on the rack, where each blank is `?`."""
        return tuple(map(self._rack_forms.__getitem__, tiles))

    def in_order(self, rack: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(rack, key=self.numbers.__getitem__))

    def split(self, text: str, *, also: str = "", greedy: bool = False) -> tuple[str, ...]:
        """Split text into tiles. The characters in `also` are allowed among them.

        A tile of several characters goes in [brackets] or |bars|. It may be left bare only if its
        characters are not all tiles themselves. `greedy` is for text that people type: a bare CH is
        then always one tile, and an accent that has no tile is dropped.
        """
        pattern = self._greedy_pattern if greedy else self._strict_pattern
        tiles = []
        for found in pattern.findall(self.plain(text, drop_accents=greedy)):
            tile = found[1:-1] if len(found) > 2 and found[0] in "[|" else found
            if (tile not in self.numbers or tile == BLANK) and tile not in set(also):
                raise MalformedError(f"{quoted(tile)} in {quoted(text)} is not a tile")
            tiles.append(tile)
        return tuple(tiles)

    def split_rack(self, text: str, *, also: str = "", greedy: bool = False) -> tuple[str, ...]:
        """Split text into rack tiles. Case is ignored, and a blank is `?`."""
        tiles = self.split(text, also=BLANK + also, greedy=greedy)
        return tuple(t if t in set(BLANK + also) else self.letter(t) for t in tiles)

    def _parse_rack(self, rack: Iterable[str]) -> tuple[str, ...]:
        """Parse and sort a rack, given as typed text or as tiles. A space separates tiles."""
        text = rack if isinstance(rack, str) else " ".join(join_tiles([tile]) for tile in rack)
        parts = (self.split_rack(part, greedy="[" not in text) for part in text.split())
        return self.in_order(tile for part in parts for tile in part)

    def _format_rack(self, tiles: tuple[str, ...]) -> str:
        """Write a rack, with spaces if two tiles could be read as one (Spanish L and L)."""
        plain = join_tiles(tiles)
        clear = self.split_rack(plain, greedy="[" not in plain) == tiles
        return plain if clear else " ".join(join_tiles([tile]) for tile in tiles)

    def upper(self, text: str) -> str:
        return text.translate(self._to_upper).upper()

    def lower(self, text: str) -> str:
        """Convert text to lower case by this alphabet's rules, as for the Turkish I."""
        return text.translate(self._to_lower).lower()

    def plain(self, text: str, *, drop_accents: bool = True) -> str:
        """Respell each character that has no tile, as when É becomes E and Œ becomes OE."""
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        if "ß" in text and "ß" not in self.characters and text.replace("ß", "").isupper():
            text = text.replace("ß", "SS")  # in capitals, so that ß is not read as two blanks
        return text.translate(self.transliteration_table(text, drop_accents=drop_accents))

    def transliteration_table(self, text: str, *, drop_accents: bool = True) -> dict[int, str]:
        """Return a `str.translate` table that respells the characters that have no tile."""
        played = {
            character: transliterate(character, self.characters, drop_accents=drop_accents)
            for character in set(text)
            if not character.isascii()
        }
        return {ord(character): plain for character, plain in played.items() if plain != character}

    def spelling(self, text: str) -> str:
        """Spell typed words as a word list has them: `cœur` is COEUR, and `col.legi` COL·LEGI."""
        text = self.upper(self.plain(text))
        return text.replace("L.L", "L·L") if "L·L" in self.letters else text

    @property
    def language(self) -> str:
        """The language tag that a browser needs to put these letters in capitals, if any."""
        return "tr" if "İ" in self.letters else ""

    @cached_property
    def characters(self) -> frozenset[str]:
        """The characters that the letters are made of, in both cases."""
        letters = "".join(self.letters)
        small = (self.lower(character) for character in letters)
        return frozenset("".join([letters, *small, *self.blank_forms])) - {"*"}

    @cached_property
    def _to_lower(self) -> dict[int, str]:
        pairs = zip(self.letters, self.blank_forms, strict=True)
        return {ord(up): low for up, low in pairs if len(up) == len(low) == 1 and low.islower()}

    @cached_property
    def _to_upper(self) -> dict[int, str]:
        """A table of the capitals that differ from Unicode's, such as Turkish İ for i."""
        pairs = zip(self.letters, self.blank_forms, strict=True)
        return {ord(low): up for up, low in pairs if len(low) == 1 and low.upper() != up}

    @cached_property
    def _greedy_pattern(self) -> re.Pattern[str]:
        return _pattern(tile for tile in self.numbers if len(tile) > 1)

    @cached_property
    def _strict_pattern(self) -> re.Pattern[str]:
        return _pattern(tile for tile in self.numbers if not set(tile) <= self.numbers.keys())


def capitalise_letters(letters: Iterable[str]) -> list[str]:
    """Put letters in capitals. If the dotless i is among them, i becomes İ."""
    listed = list(letters)
    return ["İ" if x == "i" and "\u0131" in listed else x.upper() for x in listed]


def join_tiles(tiles: Iterable[str]) -> str:
    """Write tiles as text, with brackets round any tile of several characters."""
    return "".join([tile if len(tile) == 1 else f"[{tile}]" for tile in tiles])


def _pattern(bare: Iterable[str]) -> re.Pattern[str]:
    longest_first = [re.escape(tile) for tile in sorted(bare, key=len, reverse=True)]
    return re.compile("|".join([r"\[[^\]]{1,8}\]", r"\|[^|]{1,8}\|", *longest_first, "."]), re.S)
