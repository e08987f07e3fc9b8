"""Reads the tabs of XLSX, ODS and XLS workbooks as rows of text."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from tilewright.errors import InputError, MalformedError
from tilewright.files.text import normalise_text
from tilewright.sheets.sheet import EarlyCheck, NumberedRow, Sheet, check_size, collect_rows
from tilewright.sheets.workbook_size import DAMAGED, check_ods, check_xlsx

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# A tab's name, whether it is hidden, how many empty columns precede its first cell, and its rows.
_Tab = tuple[str, bool, int, Iterable[Sequence[object]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith(_OLD_EXCEL) or (
        content.startswith(b"PK\x03\x04") and (b"xl/workbook." in content or _is_ods(content))
    )


def read_workbook(content: bytes, early_check: EarlyCheck | None = None) -> list[Sheet]:
    """Return every tab that is not empty, including hidden tabs."""
    sheets, count = [], 0
    tabs = _xls_tabs(content) if content.startswith(_OLD_EXCEL) else _zipped_tabs(content)
    for name, hidden, indent, table in tabs:
        rows = collect_rows(_filled_rows(table, indent), None if hidden else early_check)
        check_size(rows=(count := count + len(rows)))
        if rows:
            sheets.append(Sheet(_cell_text(name), rows, hidden))
    return sheets


def _filled_rows(table: Iterable[Sequence[object]], indent: int) -> Iterator[NumberedRow]:
    text = lru_cache(maxsize=32768, typed=True)(_cell_text)
    for line, values in enumerate(table, 1):
        try:
            cells = list(map(text, values))
        except TypeError:  # a cell's error cannot be cached
            cells = list(map(_cell_text, values))
        if any(cells):
            while not cells[-1]:
                cells.pop()
            yield line, [""] * indent + cells if indent else cells


def _is_ods(content: bytes) -> bool:
    return b"application/vnd.oasis" in content[:200] or b"META-INF/manifest.xml" in content


def _zipped_tabs(content: bytes) -> Iterator[_Tab]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if b"xl/workbook.bin" in content:
        raise MalformedError("this is a binary Excel workbook. Save it as XLSX or CSV")
    if b"xl/workbook.xml" in content:
        check_xlsx(content)
    if _is_ods(content):
        check_ods(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        check_size(tabs=len(book.sheet_names))
        for tab in book.sheets_metadata:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            if sheet.start is not None:
                is_hidden = tab.visible != SheetVisibleEnum.Visible
                yield tab.name, is_hidden, sheet.start[1], sheet.iter_rows(preserve_errors=True)
    except InputError:
        raise
    except PasswordError:
        raise MalformedError("this workbook has a password. Save it without one") from None
    except (CalamineError, OSError, OverflowError, ValueError):
        raise MalformedError(DAMAGED) from None


def _xls_tabs(content: bytes) -> Iterator[_Tab]:
    """Read an XLS file with xlrd, because calamine trusts its sizes and aborts on a bad one."""
    import xlrd

    def value(kind: int, stored: Any) -> object:  # noqa: ANN401
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(stored, "#VALUE!")
        if kind == xlrd.XL_CELL_DATE and 1 <= stored < 100_000:
            return xlrd.xldate_as_datetime(stored, book.datemode).date()
        return bool(stored) if kind == xlrd.XL_CELL_BOOLEAN else stored

    try:
        book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), ragged_rows=True, on_demand=True
        )
        check_size(tabs=book.nsheets)
        cells = 0
        for tab in book:
            check_size(cells=(cells := cells + tab.nrows * tab.ncols))
            rows = [list(map(value, tab.row_types(n), tab.row_values(n))) for n in range(tab.nrows)]
            yield tab.name, bool(tab.visibility), 0, rows
    except InputError:
        raise
    except Exception:  # xlrd raises many kinds of error for a damaged file
        raise MalformedError(
            "this is not a workbook that can be read: it is damaged, or has a password. Save it "
            "as XLSX or CSV"
        ) from None


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return (value if value.isascii() else normalise_text(value)).strip()
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else round(value, 9))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(getattr(value, "value", value))  # an error cell keeps its text in `value`
