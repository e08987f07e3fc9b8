"""A set of tiles: how many there are of each, and what each is worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tilewright.errors import MalformedError
from tilewright.files.documents import check_keys, check_range, require_list, require_type
from tilewright.tiles.alphabet import BLANK, Alphabet, capitalise_letters

RACK_SIZE = 7
MAX_TILES = 1000
MAX_TILE_POINTS = 100


@dataclass(frozen=True)
class TileSet:
    name: str = field(compare=False)
    alphabet: Alphabet
    counts: tuple[int, ...]  # by letter
    points: tuple[int, ...]
    vowels: frozenset[str]
    blanks: int
    assumed: bool = field(default=False, init=False, compare=False)  # see mark_assumed

    def __post_init__(self) -> None:
        letters = self.alphabet.letters
        if not len(self.counts) == len(self.points) == len(letters):
            raise MalformedError("each letter needs one count and one number of points")
        if not self.vowels <= set(letters):
            raise MalformedError("every vowel must be one of the letters")
        for letter, count, points in zip(letters, self.counts, self.points, strict=True):
            check_range(count, 0, 255, f"the count of {letter}")
            check_range(points, 0, MAX_TILE_POINTS, f"the points of {letter}")
        check_range(self.blanks, 0, 255, "the count of blanks")
        check_range(self.size, 2 * RACK_SIZE, MAX_TILES, "the number of tiles")

    @property
    def size(self) -> int:
        return self.blanks + sum(self.counts)

    @cached_property
    def characters_on_tiles(self) -> frozenset[str]:
        """The characters printed on tiles. Letters that only a blank can play are left out."""
        pairs = zip(self.alphabet.letters, self.counts, strict=True)
        return frozenset("".join(letter for letter, count in pairs if count))

    def full_bag(self) -> Counter[str]:
        letters = dict(zip(self.alphabet.letters, self.counts, strict=True))
        return Counter({BLANK: self.blanks, **letters})

    def value(self, tiles: Iterable[str]) -> int:
        """Return the face value of the tiles. A blank is worth 0, whatever letter it stands for."""
        return sum(self._points.get(tile, 0) for tile in tiles)

    @cached_property
    def _points(self) -> dict[str, int]:
        return dict(zip(self.alphabet.letters, self.points, strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "letters": " ".join(self.alphabet.letters),
            "blank_forms": " ".join(self.alphabet.blank_forms),
            "vowels": " ".join(self.alphabet.in_order(self.vowels)),
            "counts": list(self.counts),
            "points": list(self.points),
            "blanks": self.blanks,
        }

    @classmethod
    def from_dict(cls, table: Mapping[str, Any], name: str = "custom") -> "TileSet":
        keys = "name", "letters", "blank_forms", "vowels", "counts", "points", "blanks"
        check_keys(table, keys)
        letters = tuple(require_type(table.get("letters"), str, "letters").split())
        forms = tuple(require_type(table.get("blank_forms", ""), str, "blank_forms").split())
        alphabet = Alphabet(letters, forms) if forms else Alphabet.of(capitalise_letters(letters))
        vowels = require_type(table.get("vowels", ""), str, "vowels")
        return cls(
            require_type(table.get("name", name), str, "name"),
            alphabet,
            require_list(table.get("counts"), int, "counts"),
            require_list(table.get("points"), int, "points"),
            frozenset(x if x in alphabet.letters else alphabet.upper(x) for x in vowels.split()),
            require_type(table.get("blanks", 2), int, "blanks"),
        )
