"""Reads CSV, TSV and XLSX alike, as rows of text. A file's content decides what it is."""

import datetime
import io
import re
import unicodedata
from dataclasses import dataclass

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE
from tilewright.files.rows import read_rows
from tilewright.files.text import decode
from tilewright.files.zips import unzipped

LARGEST_SHEET = 32 * MEGABYTE
MOST_ROWS = 500_000
_LARGEST_UNPACKED = 200 * MEGABYTE
_MOST_CELLS = 8_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["']""")
_DEFUSED = re.compile(r"'(?='*[=+@-])")

Row = tuple[int, list[str]]  # with its line number


@dataclass(frozen=True)
class Sheet:
    name: str  # empty unless it is one of several in a workbook
    rows: list[Row]


def is_workbook(content: bytes) -> bool:
    return content.startswith(_OLD_EXCEL) or (
        content.startswith(b"PK\x03\x04")
        and (b"xl/workbook." in content or b"application/vnd.oasis" in content[:200])
    )


def read_sheets(content: bytes) -> list[Sheet]:
    """Those that have anything in them. Empty rows are left out."""
    if is_workbook(content):
        return _workbook(content)
    return [sheet_of_text(decode(content, "a spreadsheet"))]


def sheet_of_text(text: str) -> Sheet:
    rows = []
    for line, cells in read_rows(text):
        if len(cells) == 1 and cells[0].startswith("```"):  # pasted from a chat
            continue
        rows.append((line, [_revived(cell) for cell in cells] if "'" in "".join(cells) else cells))
        _check_rows(len(rows))
    return Sheet("", rows)


def _revived(cell: str) -> str:
    """Takes off the apostrophe that keeps a cell from being run as a formula."""
    return cell[1:] if _DEFUSED.match(cell) else cell


def _check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise MalformedError(f"too many rows: the limit is {MOST_ROWS:,}")


def _workbook(content: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    if content.startswith(_OLD_EXCEL) or b"xl/workbook.xml" not in content:
        raise MalformedError(
            "this workbook is of an old or other kind, or has a password. Save it as XLSX or CSV"
        )
    _check_extent(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            found[name] = sheet.to_python(skip_empty_area=False)
    except (CalamineError, OSError, OverflowError, ValueError):
        raise MalformedError("this workbook is damaged or cut short") from None
    sheets = []
    for name, table in found.items():
        rows = [(line, _trimmed(list(map(_text, row)))) for line, row in enumerate(table, 1)]
        if filled := [row for row in rows if row[1]]:
            _check_rows(len(filled))
            sheets.append(Sheet(name, filled))
    return [Sheet("", sheets[0].rows)] if len(sheets) == 1 else sheets


def _check_extent(content: bytes) -> None:
    """Calamine lays out the whole rectangle of a sheet, so one far cell could take gigabytes."""
    cells = 0
    for _, part in unzipped(content, _LARGEST_UNPACKED, bool):
        lowest, columns = 0, set[bytes]()
        for cell in _CELL.finditer(part):
            if cell[1]:
                lowest = max(lowest, int(cell[2]))
                columns.add(cell[1])
        cells += lowest * max(map(_column_number, columns), default=0)
    if cells > _MOST_CELLS:
        raise MalformedError(
            f"this workbook spans more than {_MOST_CELLS:,} cells. Delete its empty rows and "
            "columns, or save it as CSV"
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    return unicodedata.normalize("NFC", str(value)).replace("\xa0", " ").strip()


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
