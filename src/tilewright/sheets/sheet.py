"""One tab of a workbook, or one file of delimited text, as rows of text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE

LARGEST_SHEET = 32 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE
MOST_ROWS, MOST_CELLS, MOST_TABS = 500_000, 8_000_000, 2000  # in a whole file

Row = tuple[int, list[str]]  # a line number, and the cells as far as the last that is filled


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a file of text
    rows: list[Row]  # only those that are filled
    hidden: bool = False
    text: str = ""  # the whole of a file of text, for lines that are not cells
    error: MalformedError | None = None  # why the text is no table. Each row is then one line


# Looks at the first rows of a long tab, and refuses it if they are past a limit already.
Guard = Callable[[Sheet], None]
_GUARDED_AT = (12_000, 24_000, 120_000)  # rows


def gathered(rows: Iterable[Row], guard: Guard | None) -> list[Row]:
    found, rows = list[Row](), iter(rows)
    for count in _GUARDED_AT if guard else ():
        found += islice(rows, count - len(found))
        if guard and len(found) == count:
            guard(Sheet("", found))
    found += rows
    return found


def check_size(*, rows: int = 0, cells: int = 0, tabs: int = 0) -> None:
    if rows > MOST_ROWS + 1:  # the headings do not count
        raise MalformedError(f"too many rows: the limit is {MOST_ROWS:,}")
    if cells > MOST_CELLS:
        raise MalformedError(
            f"this spans more than {MOST_CELLS:,} cells. Delete the rows and columns that are "
            "not needed, even if they look empty"
        )
    if tabs > MOST_TABS:
        raise MalformedError(f"too many tabs: the limit is {MOST_TABS:,}")
