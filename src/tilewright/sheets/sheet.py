"""The rows of one tab, and the limits on a spreadsheet's size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE

MAX_SHEET_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS, MAX_CELLS, MAX_TABS = 500_000, 8_000_000, 2000  # in a whole file
MAX_COLUMNS = 500  # any further columns are ignored
MAX_TITLE_ROWS = 30  # how far down a tab its headings may be

NumberedRow = tuple[int, list[str]]  # a line number, and the cells up to the last filled one


@dataclass(frozen=True, eq=False)
class Sheet:
    """One tab of a workbook, or one delimited text file, as rows of text."""

    name: str  # empty for a text file
    rows: list[NumberedRow]  # empty rows are left out
    hidden: bool = False
    text: str = ""  # a text file's whole content, for readers that go line by line
    error: MalformedError | None = None  # why the text is not valid CSV. Each row is then one line


# A function that sees the first rows of a long tab, and raises if they already exceed a limit.
EarlyCheck = Callable[[Sheet], None]
_CHECKPOINTS = (12_000, 24_000, 120_000)  # rows


def collect_rows(rows: Iterable[NumberedRow], early_check: EarlyCheck | None) -> list[NumberedRow]:
    """Collect rows into a list, calling `early_check` at times so that it can refuse a huge tab."""
    found, rows = list[NumberedRow](), iter(rows)
    for count in _CHECKPOINTS if early_check else ():
        found += islice(rows, count - len(found))
        if early_check and len(found) == count:
            early_check(Sheet("", found))
    found += rows
    return found


def check_size(*, rows: int = 0, cells: int = 0, tabs: int = 0) -> None:
    if rows > MAX_ROWS + 1:  # the headings do not count
        raise MalformedError(f"too many rows: the limit is {MAX_ROWS:,}")
    if cells > MAX_CELLS:
        raise MalformedError(
            f"this spans more than {MAX_CELLS:,} cells. Delete the rows and columns that are "
            "not needed, even if they look empty"
        )
    if tabs > MAX_TABS:
        raise MalformedError(f"too many tabs: the limit is {MAX_TABS:,}")
