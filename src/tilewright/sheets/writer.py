"""Writes CSV and XLSX files in which text always stays text, and never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

CellValue = str | int | float | None
Rows = Iterable[Sequence[CellValue]]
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
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        sheet.write_string(down, across, cell, None if down else bold)
                    elif isinstance(cell, int | float):
                        sheet.write_number(down, across, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return content.getvalue()


def _escape_formula(cell: CellValue) -> CellValue:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
