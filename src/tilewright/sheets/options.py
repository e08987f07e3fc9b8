"""What a user may say about how to read a file, and the questions that ask them to."""

from dataclasses import dataclass
from typing import Literal

from tilewright.errors import AmbiguousError

DateOrder = Literal["dmy", "mdy", "ymd"]
Shape = Literal["games", "sides"]  # whether a row is a whole game, or one player's side of it
Setting = Literal["tab", "columns", "rows", "date-order", "year", "date"]


class LayoutError(AmbiguousError):
    """A table cannot be read until the user gives the setting that this names."""

    def __init__(
        self,
        cause: str,
        setting: Setting,
        *,
        line: int | None = None,
        example: str = "none=B",
        is_guess: bool = False,
    ) -> None:
        super().__init__(cause, line=line)
        self.setting = setting
        self.example = example  # of columns as they are typed in the terminal
        self.is_guess = is_guess  # whether that is a reading of this table, and not only a pattern


@dataclass(frozen=True)
class Correction:
    """The user's word on one tab's layout. It also applies to tabs with the same headings."""

    # Each is a role, or "" for none, and a column by its index, its letter or its heading.
    columns: tuple[tuple[str, int | str], ...] = ()
    complete: bool = False  # whether the columns that are not listed are to be left unused
    heading_row: int | None = None  # counted from 1, or 0 if there are no headings
    tab: str | None = None  # by default, the first tab in doubt, or else the first that is read


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    tabs: tuple[str, ...] = ()  # the only ones to read, hidden or not
    corrections: tuple[Correction, ...] = ()
    shape: Shape | None = None
    order: DateOrder | None = None
    year: int | None = None  # of the earliest date, where the dates have none
    date: str = ""  # of the games, where there are no dates
