"""The user's options for reading a spreadsheet, and the error that asks for one of them."""

from dataclasses import dataclass
from typing import Literal

from tilewright.errors import AmbiguousError

YEARS = range(1948, 2201)  # in which a game may have been played

DateOrder = Literal["dmy", "mdy", "ymd"]
RowShape = Literal["games", "sides"]  # whether a row is a whole game, or one player's side of it
OptionName = Literal["tab", "columns", "rows", "date-order", "year", "date"]


class LayoutError(AmbiguousError):
    """A table cannot be read until the user gives the option named by `setting`."""

    def __init__(
        self,
        cause: str,
        setting: OptionName,
        *,
        line: int | None = None,
        example: str = "none=B",
        is_guess: bool = False,
    ) -> None:
        super().__init__(cause, line=line)
        self.setting = setting
        self.example = example  # a value for the terminal's --columns
        self.is_guess = is_guess  # whether the example was guessed from this table


@dataclass(frozen=True)
class LayoutCorrection:
    """The user's correction to one tab's layout. It also applies to tabs with the same headings."""

    # Pairs of a role ("" for none) and a column, given by its index, letter or heading.
    columns: tuple[tuple[str, int | str], ...] = ()
    complete: bool = False  # whether the columns that are not listed are to be left unused
    heading_row: int | None = None  # counted from 1, or 0 if there are no headings
    tab: str | None = None  # by default, the first tab in doubt, or else the first that is read


@dataclass(frozen=True)
class ReadOptions:
    """Everything that the user has said about how to read one file."""

    encoding: str | None = None
    tabs: tuple[str, ...] = ()  # if any are named, only those are read, even if they are hidden
    corrections: tuple[LayoutCorrection, ...] = ()
    shape: RowShape | None = None
    order: DateOrder | None = None
    year: int | None = None  # the year of the earliest date, if the dates have no years
    date: str = ""  # the date of all the games, if the file has no dates
