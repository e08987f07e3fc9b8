"""Writes CSV and XLSX files in which text always stays text, and never runs as a formula."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, BinaryIO

from tilewright.errors import InputError

CellValue = str | int | float | None
Rows = Iterable[Sequence[CellValue]]
_MAX_XLSX_ROWS = 1 << 20
_FORMULA = re.compile(r"'*[=+@\t\r-]")


def csv_bytes(rows: Rows) -> bytes:
    """Write rows as UTF-8 CSV, with the byte-order mark that Excel needs to recognise UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """Write a workbook with a tab for each entry. Each tab's first row is its headings."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            _fill_tab(sheet, rows, bold)
            sheet.autofit()
    return content.getvalue()


def stream_xlsx(file: BinaryIO, name: str, rows: Rows) -> None:
    """Write a workbook of one long tab, holding only a row of it in memory at a time."""
    from xlsxwriter import Workbook

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet(name)
        try:
            _fill_tab(sheet, rows, book.add_format({"bold": True}))
        except BaseException:
            sheet.row_data_fh.close()  # closing the workbook would first compress all its rows
            raise
        book.close()


def _fill_tab(sheet: Any, rows: Rows, heading_format: object) -> None:  # noqa: ANN401
    for down, row in enumerate(rows):
        if down == _MAX_XLSX_ROWS:
            raise InputError(f"a workbook holds at most {_MAX_XLSX_ROWS:,} rows. Write CSV instead")
        for across, cell in enumerate(row):
            if isinstance(cell, str) and cell:
                sheet.write_string(down, across, cell, None if down else heading_format)
            elif isinstance(cell, int | float):
                sheet.write_number(down, across, cell)
    sheet.freeze_panes(1, 0)


def _escape_formula(cell: CellValue) -> CellValue:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
