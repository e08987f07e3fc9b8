"""An empty board: its size, premium squares and starting square."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.files.documents import check_keys, check_range, require_list, require_type
from tilewright.tiles.tileset import RACK_SIZE

MAX_BOARD_SIDE = 26
MAX_MULTIPLIER = 4096  # keeps every score, in hundredths of a point, inside 32 bits
PLAIN = "."
BLOCKED = "#"
# Each square's mark, with its letter and word premiums.
PREMIUMS = {
    PLAIN: (1, 1),
    "'": (2, 1),
    '"': (3, 1),
    "^": (4, 1),
    "-": (1, 2),
    "=": (1, 3),
    "~": (1, 4),
    BLOCKED: (1, 0),
}


class Square(NamedTuple):
    """A square of the board. Rows and columns count from 0 at the top left."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    def step(self, down: bool, distance: int = 1) -> "Square":
        return Square(self.row + distance * down, self.column + distance * (not down))


@dataclass(frozen=True)
class BoardLayout:
    """An empty board. `rows` has a character for each square, as listed in `PREMIUMS`."""

    name: str = field(compare=False)
    rows: tuple[str, ...]
    start: Square
    assumed: bool = field(default=False, init=False, compare=False)  # see mark_assumed

    def __post_init__(self) -> None:
        check_range(self.height, 2, MAX_BOARD_SIDE, "the number of rows")
        check_range(self.width, 2, MAX_BOARD_SIDE, "the number of columns")
        for number, row in enumerate(self.rows, 1):
            if len(row) != self.width:
                raise MalformedError(f"row {number} has {len(row)} squares, not {self.width}")
            if strange := [mark for mark in row if mark not in PREMIUMS]:
                raise MalformedError(
                    f"{quoted(strange[0])} in row {number} is not a square. "
                    f"The squares are: {' '.join(PREMIUMS)}"
                )
        if (greatest := self._greatest_multiplier()) > MAX_MULTIPLIER:
            raise MalformedError(
                f"a play could multiply its word by {greatest:,}; the limit is {MAX_MULTIPLIER:,}"
            )
        if not self.is_open(self.start):
            raise MalformedError("the starting square is blocked, or off the board")

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def symmetric(self) -> bool:
        """Whether every opening play down is the mirror image of a play across."""
        columns = tuple("".join(column) for column in zip(*self.rows, strict=True))
        return columns == self.rows and self.start.row == self.start.column

    def _holds(self, square: Square) -> bool:
        return 0 <= square.row < self.height and 0 <= square.column < self.width

    def is_open(self, square: Square) -> bool:
        return self._holds(square) and self.mark(square) != BLOCKED

    def mark(self, square: Square) -> str:
        return self.rows[square.row][square.column]

    def premiums(self, square: Square) -> tuple[int, int]:
        """Return a square's letter multiplier and word multiplier."""
        return PREMIUMS[self.mark(square)]

    def _greatest_multiplier(self) -> int:
        lines = (*self.rows, *zip(*self.rows, strict=True))
        premiums = (sorted(max(PREMIUMS[mark][1], 1) for mark in line) for line in lines)
        return max(prod(line[-RACK_SIZE:]) for line in premiums)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "start": str(self.start), "rows": list(self.rows)}

    @classmethod
    def from_dict(cls, table: Mapping[str, Any], name: str = "custom") -> "BoardLayout":
        check_keys(table, ("name", "start", "rows"))
        listed = table.get("rows")
        rows = require_list(listed.split() if isinstance(listed, str) else listed, str, "rows")
        start = Square(len(rows) // 2, len(rows[0]) // 2 if rows else 0)
        if "start" in table:
            named = require_type(table["start"], str, "start").upper()
            if not (found := re.fullmatch(r"([A-Z])(\d\d?)", named)):
                raise MalformedError("start must name a square, such as H8")
            start = Square(int(found[2]) - 1, ord(found[1]) - ord("A"))
        return cls(require_type(table.get("name", name), str, "name"), rows, start)
